import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { performance } from "node:perf_hooks";
import process from "node:process";

/** Small processes beside the largest, such as a shell, are not worth the slow count of shared pages. */
const NEGLIGIBLE_KILOBYTES = 4096;
/** Too short for the system to hand out a pid a second time. */
const LISTING_MILLISECONDS = 500;

/** A process and all its descendants, to be weighed and ended together. */
export interface ProcessTree {
  /** The most memory, in MB, known to have been resident at once; 0 where the system cannot say. */
  weigh(leader: number): number;
  /** Ends every member. */
  end(leader: number): void;
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has already ended.
  }
}

/** A file under /proc, or "" once its process has gone. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

function livePids(): number[] {
  try {
    return readdirSync("/proc").map(Number).filter((pid) => pid > 0);
  } catch {
    // We are out of file descriptors.
    return [];
  }
}

let listing = { pids: [] as number[], time: -Infinity };

/** Processes that were there a moment ago. To list them anew for each short program would double its overhead. */
function earlierPids(): number[] {
  if (performance.now() - listing.time > LISTING_MILLISECONDS) listing = { pids: livePids(), time: performance.now() };
  return listing.pids;
}

function field(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(text)?.[1] ?? 0);
}

/** The status of each process with memory of its own. From `vfork` until `exec`, a child has its parent's. */
function statusesOf(pids: number[]): [number, string][] {
  const statuses = new Map(pids.map((pid) => [pid, procFile(pid, "status")]));
  const sizes = (status = ""): string | undefined => status.match(/^Vm.*/gm)?.join();
  return [...statuses].filter(([, status]) => sizes(status) !== sizes(statuses.get(field(status, "PPid"))));
}

/** Finds the members by their session or their parent. */
function linuxTree(leaderCounts: boolean): ProcessTree {
  const strangers = new Set(earlierPids());
  const members = new Set<number>();
  let peak = 0;
  let lastTotal = 0;

  function survey(leader: number): void {
    const live = new Set(livePids());
    // A pid that has gone may come back as someone else's.
    for (const known of [members, strangers]) for (const pid of known) if (!live.has(pid)) known.delete(pid);
    for (const pid of live) {
      if (members.has(pid) || strangers.has(pid)) continue;
      const stat = procFile(pid, "stat");
      const [, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ").map(Number);
      (session === leader || parent === leader || members.has(parent) ? members : strangers).add(pid);
    }
  }

  return {
    weigh(leader: number): number {
      survey(leader);
      const statuses = statusesOf([...members].filter((pid) => leaderCounts || pid !== leader));
      for (const [, status] of statuses) peak = Math.max(peak, field(status, "VmHWM"));
      const resident = statuses.reduce((sum, [, status]) => sum + field(status, "VmRSS"), 0);
      // The proportional set size splits each page among those that share it.
      const total = resident > peak + NEGLIGIBLE_KILOBYTES
        ? statuses.reduce((sum, [pid]) => sum + field(procFile(pid, "smaps_rollup"), "Pss"), 0)
        : 0;
      // Shares move when a process ends in mid-count, so a total must be seen twice.
      peak = Math.max(peak, Math.min(total, lastTotal));
      lastTotal = total;
      return peak / 1024;
    },
    end(leader: number): void {
      // A member may fork between a survey and its end, so go on until a survey finds nobody new.
      const ended = new Set<number>();
      for (let before = -1; ended.size > before;) {
        before = ended.size;
        survey(leader);
        kill(-leader);
        for (const pid of members) {
          kill(pid);
          ended.add(pid);
        }
      }
    },
  };
}

const groupTree: ProcessTree = {
  weigh(leader: number): number {
    const rows = spawnSync("ps", ["-A", "-o", "pgid=,rss="], { encoding: "utf8" }).stdout ?? "";
    const sizes = rows.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
    return sizes.reduce((sum, [group, size]) => group === leader ? sum + size : sum, 0) / 1024;
  },
  end: (leader) => kill(-leader),
};

const windowsTree: ProcessTree = {
  weigh: () => 0,
  end: (leader) => void spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]),
};

/** Call this just before a program starts. Its `leader` heads a session: the program itself, or its supervisor. */
export function expectProcessTree(leader: "program" | "supervisor"): ProcessTree {
  if (process.platform === "linux") return linuxTree(leader === "program");
  return process.platform === "win32" ? windowsTree : groupTree;
}
