/** A problem as Competitive Companion sends it. */
export function sentProblem(changes: object = {}) {
  return {
    name: "A. Best Run",
    group: "Codeforces - Round 1",
    url: "https://codeforces.com/contest/1/problem/A",
    interactive: false,
    memoryLimit: 256,
    timeLimit: 30_000,
    tests: [{ input: "4\n2 -5 3 4\n", output: "7\n" }],
    testType: "single",
    input: { type: "stdin" },
    output: { type: "stdout" },
    batch: { id: "one", size: 1 },
    ...changes,
  };
}

/** Posts to a server that the test has started, and gives the status. */
export async function post(port: number | string, body: BodyInit, headers: Record<string, string> = {}) {
  const response = await fetch(`http://127.0.0.1:${port}/`, { method: "POST", body, headers });
  return { status: response.status, text: await response.text() };
}
