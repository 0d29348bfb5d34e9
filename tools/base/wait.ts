/** After the time is up, data that came while this process was busy gets this long to be read. */
const GRACE_MILLISECONDS = 10;

/** Waits for `work`, but no longer than `seconds`, and says whether it ended. */
export async function endsWithin(seconds: number, work: Promise<unknown>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(() => timer = setTimeout(resolve, GRACE_MILLISECONDS, false), 1000 * seconds);
  });
  try {
    return await Promise.race([work.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}
