//! Starts a process so that neither it nor its descendants outlive the runner, however that ends.
//!
//! A killed runner runs no code, so the clean-up hangs on something that the system does for it:
//! closing its handles. Engines also get no Ctrl-C from the terminal, which would look like a crash.

pub use system::{Leash, prepare};

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// Waits for the end of its input and then kills its process group. A wrapper like `timeout`
    /// leaves that group to lead its own, so the group named by the engine's id goes too.
    const GUARD: &str = r#"trap '' HUP INT TERM; read -r engine; read -r _
        [ -n "$engine" ] && kill -s KILL -- "-$engine"; kill -s KILL 0"#;

    /// Kills a process and its descendants when dropped. It is a shell that leads their group.
    pub struct Leash(Child);

    /// Readies the runner for starting engines.
    pub fn prepare() -> io::Result<()> {
        Ok(())
    }

    impl Leash {
        /// Starts `command` on a leash.
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut guard = Command::new("/bin/sh");
            guard.args(["-c", GUARD]).env_clear().process_group(0);
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let mut leash = Self(guard.spawn()?);
            let child = command.process_group(leash.0.id().cast_signed()).spawn()?;
            let input = leash.0.stdin.as_mut().expect("the input is piped");
            input.write_all(format!("{}\n", child.id()).as_bytes())?;
            Ok((child, leash))
        }
    }

    impl Drop for Leash {
        fn drop(&mut self) {
            // Waiting closes the guard's input first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Kills a process and its descendants when dropped. It is a job that holds them.
    pub struct Leash {
        _job: Job,
    }

    /// Puts the runner itself in a job, which catches whatever an engine starts in the moment
    /// before it joins a job of its own.
    pub fn prepare() -> io::Result<()> {
        let job = deadly_job()?;
        job.assign_current_process()?;
        // The handle must stay open for as long as the runner lives.
        job.into_handle();
        Ok(())
    }

    impl Leash {
        /// Starts `command` on a leash.
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job = deadly_job()?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // A process that has already ended cannot join, and need not.
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
                && child.try_wait()?.is_none()
            {
                child.kill()?;
                return Err(error.into());
            }
            Ok((child, Self { _job: job }))
        }
    }

    fn deadly_job() -> io::Result<Job> {
        Ok(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?)
    }
}
