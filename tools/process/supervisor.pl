# The supervisor: a small parent for each program on Linux, which can make the system calls that Deno and Node cannot.
# It must be another process, because a child's peak memory starts at its parent's size. It is Perl, which needs no
# compiler, is part of Debian's and Ubuntu's base system, and is on every host already for GNU parallel.
#
# It runs one program after another. A length is eight digits going in, and four big-endian bytes coming out.
#
#   In   R, a length, fields that each have a length, the input    Run a program
#   In   K, or the end of the stream                               Kill it
#   Out  1 or 2, a length, bytes                                   Its stdout or stderr
#   Out  E, a length, "status late seconds cpuSeconds kilobytes"   It and its descendants are gone
#   Out  F, a length, errno                                        It could not be started

my ($clock_gettime, $memfd_create, $prctl, $prlimit64, $sigprocmask, $signalfd4, $wait4) = map { 0 + $_ } @ARGV;
my ($SET_CHILD_SUBREAPER, $RLIMIT_STACK, $MONOTONIC, $SET_MASK, $NO_HANG, $CLOSE_ON_EXEC) = (36, 3, 1, 2, 1, 0x80000);
my ($SIGPIPE, $SIGCHLD, $SIGXFSZ, $CHUNK) = (13, 17, 25, 65536);
my ($SET_FLAGS, $NON_BLOCKING, $SET_PIPE_SIZE, $LARGE_PIPE) = (4, 0x800, 1031, 1 << 20);
my ($pid, $status, $end, $cpu, $peak);
$0 = "podium-supervisor";

sub mask { my $bits = 0; $bits |= 1 << ($_ - 1) for @_; pack "Q", $bits }
sub block { my $mask = mask(@_); syscall($sigprocmask, $SET_MASK, $mask, 0, 8) }
sub now { syscall($clock_gettime, $MONOTONIC, my $time = "\0" x 16); my ($s, $ns) = unpack "q2", $time; $s + $ns / 1e9 }
sub take {
  my ($length, $bytes) = (shift, "");
  sysread(STDIN, $bytes, $length - length $bytes, length $bytes) or exit while length $bytes < $length;
  $bytes;
}
sub put {
  my ($file, $bytes, $sent) = (@_, 0);
  $sent += syswrite($file, $bytes, $CHUNK, $sent) || return 0 while $sent < length $bytes;
  1;
}

# Messages are queued, so that the program never waits for whoever reads them.
my @outbox;
sub message { pack "a N/a*", @_ }
sub send_some {
  fcntl STDOUT, $SET_FLAGS, $NON_BLOCKING;
  my $sent = syswrite STDOUT, $outbox[0];
  fcntl STDOUT, $SET_FLAGS, 0;
  substr $outbox[0], 0, $sent, "" if $sent;
  shift @outbox if !length $outbox[0];
}
sub reply { put(\*STDOUT, $_) for splice(@outbox), message(@_) }
sub refuse { reply("F", 0 + $!); exit }

# Collects one ended child, with the kernel's account of it and of the descendants that it waited for.
sub reap {
  my ($child, $flags, $code, $usage) = (@_, "\0" x 4, "\0" x 144);
  my $ended = syscall($wait4, 0 + $child, $code, $flags, $usage);
  return $ended if $ended <= 0;
  ($status, $end) = (unpack("i", $code), now()) if $ended == $pid;
  my ($user, $user_us, $system, $system_us, $kilobytes) = unpack "q5", $usage;
  $cpu += $user + $system + ($user_us + $system_us) / 1e6;
  $peak = $kilobytes if $kilobytes > $peak;
  $ended;
}

# Orphans become our children, wherever they have moved, so killing children until none is left ends them all.
sub end_descendants {
  kill "KILL", -$pid;
  while ((my $ended = reap(-1, $NO_HANG)) >= 0) {
    next if $ended;
    opendir my $proc, "/proc" or last;
    my @killed = grep {
      my $stat;
      /^\d+$/ && open($stat, "<", "/proc/$_/stat") && join("", <$stat>) =~ /.*\) \S (\d+)/s && $1 == $$ && kill "KILL", $_;
    } readdir $proc or last;
    reap($_, 0) for @killed;
  }
}

# A file in memory, so that the program never waits for us, and can open it as /dev/stdin.
sub take_input {
  my $left = shift;
  open my $file, "+<&=", syscall($memfd_create, my $name = "input", 1) or refuse;
  for (; $left > 0; $left -= $CHUNK) { put($file, take($left < $CHUNK ? $left : $CHUNK)) or refuse }
  sysseek $file, 0, 0;
  $file;
}

# Returns the moment at which the program began.
sub start {
  my ($stdin, $stdout, $stderr, $folder, $stack, $count, @words) = @_;
  pipe my $news, my $tell or refuse;
  $pid = fork // refuse;
  if ($pid == 0) {
    setpgrp;
    block();
    if ($stack) {
      syscall($prlimit64, 0, $RLIMIT_STACK, 0, my $limits = "\0" x 16);
      substr($limits, 0, 8) = pack "Q", $stack;
      syscall($prlimit64, 0, $RLIMIT_STACK, $limits, 0);
    }
    my @argv = splice @words, 0, $count;
    %ENV = @words;
    open(STDIN, "<&", $stdin) && open(STDOUT, ">&", $stdout) && open(STDERR, ">&", $stderr) && chdir($folder) &&
      syswrite($tell, now()) && exec { $argv[0] } @argv;
    syswrite $tell, "!" . (0 + $!);
    exit;
  }
  close $_ for $tell, $stdin, $stdout, $stderr;
  my ($began, $errno) = split /!/, <$news>;
  $! = $errno, refuse if $errno;
  $began || now();
}

syscall($prctl, $SET_CHILD_SUBREAPER, 1, 0, 0, 0);
$SIG{CHLD} = "DEFAULT";
block($SIGCHLD, $SIGPIPE, $SIGXFSZ);
open my $exits, "<&=", syscall($signalfd4, -1, my $watched = mask($SIGCHLD), 8, $CLOSE_ON_EXEC) or refuse;

for (;;) {
  next if take(1) ne "R";
  my ($input_bytes, $seconds, $most_bytes, @program) = unpack "(a8/a)*", take(take(8));
  my %pipes;
  pipe($pipes{1}, my $stdout) && pipe($pipes{2}, my $stderr) or refuse;
  ($status, $cpu, $peak) = (undef, 0, 0);
  my $began = start(take_input($input_bytes), $stdout, $stderr, @program);
  my ($killed, $late, $flooded, $held, %printed) = (0, 0, 0, "");
  # Once the program has ended, this only empties its pipes.
  for (;;) {
    my ($ready, $room, $bytes, $running) = ("", "", "", !defined $status);
    vec($ready, fileno $_, 1) = 1 for values %pipes, $running ? ($exits, $killed ? () : \*STDIN) : ();
    vec($room, fileno STDOUT, 1) = 1 if $running && @outbox;
    my $left = $began + $seconds - now();
    my $count = select $ready, $room, undef, !$running ? 0 : $killed ? undef : $left > 0 ? $left : 0;
    next if $count < 0;
    last if !$running && !$count;
    if ($running && vec $ready, fileno $exits, 1) {
      sysread $exits, $bytes, 1024;
      1 while reap(-1, $NO_HANG) > 0;
      end_descendants() if defined $status;
    }
    for my $stream (grep { vec $ready, fileno $pipes{$_}, 1 } keys %pipes) {
      sysread($pipes{$stream}, $bytes, $CHUNK) or delete $pipes{$stream}, next;
      # Large pipes are rationed, so only a program that has filled its own gets one.
      fcntl $pipes{$stream}, $SET_PIPE_SIZE, $LARGE_PIPE if length $bytes == $CHUNK;
      next if $printed{$stream} > $most_bytes;
      $flooded = 1 if ($printed{$stream} += length $bytes) > $most_bytes;
      # Stdout is held back to the end, since its reader would take a processor from the program.
      if ($stream == 1) { $held .= $bytes } else { push @outbox, message(2, $bytes) }
    }
    if (!defined $status && !$killed && (vec($ready, 0, 1) || $flooded || $left <= 0)) {
      ($killed, $late) = (1, $left <= 0 ? 1 : 0);
      kill "KILL", -$pid, $pid;
    }
    send_some() if vec $room, fileno STDOUT, 1;
  }
  reply(1, substr $held, 0, $CHUNK, "") while length $held;
  reply("E", join " ", $status, $late, $end - $began, $cpu, $peak);
}
