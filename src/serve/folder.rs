//! The `serve` folder's lock, and its small files: the key, the pass phrase and the address.

use std::fs::{self, File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

use crate::content::Source;
use crate::engine::Seed;
use crate::store::Store;
use crate::store::disk::write_whole;

/// A host's `serve` folder.
pub(super) struct ServerFolder(pub PathBuf);

/// Keeps any other server out of the folder, until it is dropped.
pub(super) struct FolderLock(File);

impl Drop for FolderLock {
    /// Closing is not enough while a process that is being started shares the file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

impl ServerFolder {
    pub(super) fn of(host: &Store) -> Self {
        Self(host.path("serve"))
    }

    /// Makes the folder if need be, for its owner alone.
    pub(super) fn lock(&self) -> io::Result<FolderLock> {
        fs::create_dir_all(&self.0)?;
        #[cfg(unix)]
        fs::set_permissions(&self.0, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let file = File::create(self.0.join("lock"))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other(format!(
                "another Recess is serving from {}",
                self.0.display()
            )));
        }
        Ok(FolderLock(file))
    }

    /// Notes where the server listens, for the host's title screen to find it.
    pub(super) fn note_address(&self, address: SocketAddr) -> io::Result<()> {
        write_whole(&self.0.join("address"), &format!("{address}\n"))
    }

    /// Where a server that is running on this folder listens, if one is.
    pub(super) fn running_at(&self) -> io::Result<Option<SocketAddr>> {
        let lock = File::open(self.0.join("lock")).map(FolderLock);
        if !lock.is_ok_and(|lock| matches!(lock.0.try_lock(), Err(TryLockError::WouldBlock))) {
            return Ok(None);
        }
        fs::read_to_string(self.0.join("address"))?
            .trim()
            .parse()
            .map(Some)
            .map_err(io::Error::other)
    }

    /// The host may write another in its file.
    pub(super) fn phrase(&self) -> io::Result<Seed> {
        let path = self.0.join("phrase.txt");
        let half = || Seed::sayable(rand::random());
        let phrase = Seed::new(&text_or(&path, || Ok(format!("{}-{}\n", half(), half())))?);
        if phrase == Seed::new("") {
            return Err(io::Error::other(format!(
                "{} is empty. Write a phrase in it, or delete it for a new one",
                path.display()
            )));
        }
        Ok(phrase)
    }

    /// Ed25519, so that RSA is only ever used to verify.
    pub(super) fn host_key(&self) -> io::Result<PrivateKey> {
        let text = text_or(&self.0.join("host_key"), || {
            let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
            Ok(key
                .to_openssh(LineEnding::LF)
                .map_err(io::Error::other)?
                .to_string())
        })?;
        PrivateKey::from_openssh(text)
            .map_err(|error| io::Error::other(format!("serve/host_key is damaged ({error})")))
    }
}

/// The text of a file, which `make` supplies the first time.
fn text_or(path: &Path, make: impl FnOnce() -> io::Result<String>) -> io::Result<String> {
    if !path.exists() {
        write_whole(path, &make()?)?;
    }
    Ok(Source::read(path).map_err(io::Error::other)?.text)
}
