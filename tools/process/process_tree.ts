import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import process from "node:process";

const TAG_NAME = "PODIUM_JOB";

/** A process and all its descendants, to be weighed and ended together. */
export interface ProcessTree {
  /** Added to the first process's environment. */
  environment: Record<string, string>;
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
  return readdirSync("/proc").map(Number).filter((pid) => pid > 0);
}

/** Finds even a descendant that has left the process group: by its parent, or by a tag in its environment. */
function linuxTree(): ProcessTree {
  const tag = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const strangers = new Set(livePids());
  const members = new Set<number>();

  function survey(leader: number): void {
    const live = new Set(livePids());
    // A pid that has gone may come back as someone else's.
    for (const known of [members, strangers]) for (const pid of known) if (!live.has(pid)) known.delete(pid);
    for (const pid of live) {
      if (members.has(pid) || strangers.has(pid)) continue;
      const stat = procFile(pid, "stat");
      const [, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ").map(Number);
      const related = session === leader || members.has(parent) ||
        procFile(pid, "environ").includes(`${TAG_NAME}=${tag}`);
      (related ? members : strangers).add(pid);
    }
  }

  return {
    environment: { [TAG_NAME]: tag },
    weigh(leader: number): number {
      survey(leader);
      let resident = 0;
      let peak = 0;
      for (const pid of members) {
        const status = procFile(pid, "status");
        resident += Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0);
        peak = Math.max(peak, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0));
      }
      return Math.max(resident, peak) / 1024;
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
  environment: {},
  weigh(leader: number): number {
    const rows = spawnSync("ps", ["-A", "-o", "pgid=,rss="], { encoding: "utf8" }).stdout ?? "";
    const sizes = rows.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
    return sizes.reduce((sum, [group, size]) => group === leader ? sum + size : sum, 0) / 1024;
  },
  end: (leader) => kill(-leader),
};

const windowsTree: ProcessTree = {
  environment: {},
  weigh: () => 0,
  end: (leader) => void spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]),
};

/** Call this just before starting a process in a session of its own. */
export function expectProcessTree(): ProcessTree {
  if (process.platform === "linux") return linuxTree();
  return process.platform === "win32" ? windowsTree : groupTree;
}
