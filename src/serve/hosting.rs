//! Together on the title screen: starting a server, or joining the one that is running.

use std::any::Any;
use std::net::{Ipv4Addr, SocketAddr};

use super::folder::ServerFolder;
use super::remote::RemoteSession;
use super::{Limits, LogEcho, Server, ServerOptions, addresses};
use crate::catalogue::HostFiles;
use crate::menus::{Destination, Host, ListenOffer, RemoteVisit};
use crate::rooms::Visitor;
use crate::session::Wake;
use crate::store::{Config, Store};

/// Hosts for the title screen.
pub(crate) struct TitleHost;

impl Host for TitleHost {
    fn join_running(
        &self,
        store: &Store,
        destination: Destination,
        wake: Wake,
    ) -> Result<Option<Box<dyn RemoteVisit>>, String> {
        let folder = ServerFolder::of(store);
        let join = || match folder.running_at()? {
            Some(address) => RemoteSession::log_in(
                address,
                folder.host_key()?,
                &host_name(store),
                destination,
                wake,
            )
            .map(Some),
            None => Ok(None),
        };
        let session =
            join().map_err(|error| format!("Cannot join the server that is running: {error}."))?;
        Ok(session.map(|session| Box::new(session) as Box<dyn RemoteVisit>))
    }

    fn offers(&self, config: &Config) -> Vec<ListenOffer> {
        let offer = |listen: String, about: String| ListenOffer { listen, about };
        let everywhere = config
            .listen
            .parse::<SocketAddr>()
            .ok()
            .filter(|listen| listen.ip().is_unspecified());
        let Some(everywhere) = everywhere else {
            return vec![offer(config.listen.clone(), "from your settings".into())];
        };
        let at = |ip: std::net::IpAddr| SocketAddr::new(ip, everywhere.port()).to_string();
        let mut offers: Vec<ListenOffer> = addresses::of_this_machine()
            .iter()
            .map(|address| offer(at(address.ip), address.describe()))
            .collect();
        offers.push(offer(
            at(Ipv4Addr::LOCALHOST.into()),
            "only this computer".into(),
        ));
        offers.push(offer(everywhere.to_string(), "every network".into()));
        offers
    }

    fn start(
        &self,
        store: &Store,
        config: &Config,
        listen: &str,
        wake: Wake,
    ) -> Result<(Visitor, Box<dyn Any>), String> {
        let options = ServerOptions {
            listen: listen.into(),
            web: config.web.clone(),
            proxy: None,
            is_open: false,
            host_files: HostFiles::default(),
            limits: Limits::default(),
            echo: LogEcho::Nowhere,
        };
        let server = Server::start(store, options)?;
        let data = &server.state.data;
        let host = data
            .database
            .host_named(&host_name(store))
            .map_err(|error| format!("Cannot serve: {error}."))?;
        let mut visitor = Visitor::new(&data.rooms, host, wake);
        visitor.notes = server.invitation().into();
        visitor.ssh_line.clone_from(&server.state.ssh_line);
        visitor.links = server.state.links.clone().map(|links| links as _);
        Ok((visitor, Box::new(server)))
    }
}

fn host_name(store: &Store) -> String {
    let player = store.players.present();
    if player.is_nameless() {
        "Host".into()
    } else {
        player.name
    }
}
