/** The system calls that the relay needs and Deno lacks, or makes too dear for every message. */
export const libc = Deno.dlopen(Deno.build.os === "darwin" ? "libSystem.B.dylib" : "libc.so.6", {
  poll: { parameters: ["buffer", "usize", "i32"], result: "i32" },
  // The counts are small enough for 32 bits, which spares a bigint for each call.
  read: { parameters: ["i32", "buffer", "usize"], result: "i32" },
  pread: { parameters: ["i32", "buffer", "usize", "i64"], result: "i32" },
  write: { parameters: ["i32", "buffer", "usize"], result: "i32" },
}).symbols;
