//! seccomp's part: only the listed system calls work, and the only sockets are Unix sockets.
//!
//! Left out on purpose are the calls that leave the process group, change a file's owner or times, look
//! into another process, or do the work of other calls unseen, as `io_uring` does.

use std::collections::BTreeMap;

use anyhow::Result;
#[allow(clippy::wildcard_imports, reason = "the lists name over a hundred constants")]
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::Cell;

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files. Landlock decides which.
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64,
    SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_getdents64, SYS_readlinkat, SYS_faccessat, SYS_faccessat2,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_flock, SYS_fcntl, SYS_dup, SYS_dup3, SYS_pipe2, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore,
    // Processes and threads.
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getpid, SYS_getppid, SYS_gettid,
    SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups, SYS_getrusage,
    // Signals. Landlock decides to whom.
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_sigaltstack, SYS_restart_syscall,
    // Waiting, time and chance.
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_ppoll, SYS_pselect6, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_getrandom, SYS_uname,
    // Sockets. The second filter decides which kind.
    SYS_socket, SYS_socketpair, SYS_bind, SYS_listen, SYS_accept, SYS_accept4, SYS_connect, SYS_shutdown,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt, SYS_sendto, SYS_sendmsg, SYS_recvfrom,
    SYS_recvmsg,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = &[
    SYS_arch_prctl, SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_link, SYS_dup2, SYS_pipe, SYS_poll, SYS_epoll_wait, SYS_fork, SYS_vfork,
    SYS_getpgrp, SYS_getrlimit, SYS_time,
];
/// `renameat` and `getrlimit` on ARM64, for which libc has no names.
#[cfg(not(target_arch = "x86_64"))]
const ALLOWED_HERE: &[c_long] = &[38, 163];

/// A filter holds only for the thread that applies it, so a spare thread can try one.
pub fn can_filter() -> bool {
    let trial = std::thread::spawn(|| apply(only_unix_sockets()?, SeccompAction::Allow, failure(EACCES)));
    cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) && matches!(trial.join(), Ok(Ok(())))
}

pub fn restrict(cell: &Cell) -> Result<()> {
    apply(only_unix_sockets()?, SeccompAction::Allow, failure(EACCES))?;

    let mut allowed: Rules = ALLOWED.iter().chain(ALLOWED_HERE).map(|call| (*call, Vec::new())).collect();
    if cell.sets_permissions {
        allowed.extend([SYS_fchmod, SYS_fchmodat].map(|call| (call, Vec::new())));
    }
    // Its own limits, and no other process's.
    allowed.insert(SYS_prlimit64, vec![rule(0, SeccompCmpOp::Eq, 0)?]);
    // Rust makes a socket non-blocking in this way.
    #[allow(clippy::useless_conversion, reason = "its type depends on the C library")]
    allowed.insert(SYS_ioctl, vec![rule(1, SeccompCmpOp::Eq, FIONBIO.try_into()?)?]);
    // Told that a call does not exist, a library falls back on an older one.
    apply(allowed, failure(ENOSYS), SeccompAction::Allow)
}

fn only_unix_sockets() -> Result<Rules> {
    let other_kind = rule(0, SeccompCmpOp::Ne, AF_UNIX.try_into()?)?;
    Ok([SYS_socket, SYS_socketpair].map(|call| (call, vec![other_kind.clone()])).into())
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])?)
}

fn failure(code: c_int) -> SeccompAction {
    SeccompAction::Errno(code.unsigned_abs())
}

fn apply(rules: Rules, unlisted: SeccompAction, listed: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(rules, unlisted, listed, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
