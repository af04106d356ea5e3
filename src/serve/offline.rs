//! A server's data and visitors with no network, for the gallery and the tests.

use std::sync::Arc;

use super::data::ServerData;
use super::database::DeviceKey;
use super::gate::Gate;
use super::log::LogEcho;
use super::sign_in::{SignIn, Step};
use super::visit::Visit;
use crate::catalogue::HostFiles;
use crate::rooms::Visitor;
use crate::session::Workers;
use crate::store::Store;

impl ServerData {
    /// With jobs that run at once.
    pub(crate) fn offline(host: &Store, host_files: HostFiles) -> Arc<Self> {
        Arc::new(Self::open(host, host_files, Workers::inline(), LogEcho::Nowhere).unwrap())
    }

    /// Lets in a guest whose key goes with their name.
    pub(crate) fn visitor(self: &Arc<Self>, name: &str) -> Visitor {
        self.visitor_on(DeviceKey::of_hash(name.as_bytes()), name)
    }

    /// Lets in whoever an SSH script with this key and user name would be.
    pub(crate) fn visitor_on(self: &Arc<Self>, key: DeviceKey, name: &str) -> Visitor {
        let mut sign_in = SignIn::new(&Gate::new(self, None), [127, 0, 0, 1].into(), Some(key));
        sign_in.login = Some(name.into());
        let step = sign_in
            .step(&sign_in.answers_of_user(name, false).unwrap())
            .unwrap();
        let Step::In(person) = step else {
            panic!("{step:?}")
        };
        Visit::begin(&sign_in, person, Arc::new(drop))
            .unwrap()
            .visitor(Workers::inline().wake)
    }
}
