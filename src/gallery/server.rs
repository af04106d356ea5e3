//! The screens of a room's visitors, on a server with no network.

use std::any::Any;
use std::sync::Arc;

use super::driver::Driver;

use crate::catalogue::GameId;
use crate::menus::{Destination, Host, ListenOffer, Multiplayer, RemoteVisit};
use crate::opening::Opening;
use crate::rooms::classes::Digits;
use crate::rooms::{RoomCode, RoomConnection, RoomKind, RoomOptions, Visitor, WebLinks};
use crate::serve::ServerData;
use crate::session::Wake;
use crate::store::{Config, Store};

/// The longest address that a local network gives.
pub(crate) struct Links;

impl WebLinks for Links {
    fn to_server(&self) -> String {
        "http://192.168.100.200:8080".into()
    }

    fn to_room(&self, room: &RoomCode) -> String {
        format!("{}/r/{room}", self.to_server())
    }

    fn to_lesson(&self, digits: Digits) -> String {
        format!("{}/l#{digits}", self.to_server())
    }

    fn to_class(&self, secret: &str) -> String {
        format!("{}/c#{secret}", self.to_server())
    }

    fn to_person(&self, code: &str) -> String {
        format!("{}/me#{code}", self.to_server())
    }
}

/// Rooms with no network, whose visitors each get a screen.
pub(crate) struct Server {
    pub data: Arc<ServerData>,
    pub host: Driver,
}

impl Server {
    pub(crate) fn new(config: &str) -> Self {
        let host = Driver::open(config, |_| Opening::Title);
        Self {
            data: ServerData::offline(&host.store, Default::default()),
            host,
        }
    }

    pub(crate) fn screen(
        &self,
        config: &str,
        name: &str,
        enter: impl FnOnce(&Visitor) -> Option<RoomConnection>,
    ) -> Driver {
        let mut visitor = self.data.visitor(name);
        visitor.links = Some(Arc::new(Links));
        let screen = Driver::open(config, |_| {
            enter(&visitor).map_or(Opening::Title, Opening::Room)
        });
        Driver {
            app: screen.app.with(Multiplayer::Visiting(visitor)),
            ..screen
        }
    }

    pub(crate) fn open(&self, config: &str, game: GameId, kind: RoomKind) -> Driver {
        self.screen(config, "Ana", |ana| {
            ana.open_as(RoomOptions::new(game, kind, ana.host_files()), code())
                .ok()
        })
    }

    /// The screens of two players and an onlooker.
    pub(crate) fn full_room(&self, config: &str, game: GameId, kind: RoomKind) -> [Driver; 3] {
        let mut ana = self.open(config, game, kind);
        let ben = self.screen(config, "Ben", |ben| ben.join(&code()).ok());
        let cy = self.screen(config, "Cy", |cy| cy.watch(&code()).ok());
        ana.wait(1);
        [ana, ben, cy]
    }
}

pub(crate) fn code() -> RoomCode {
    RoomCode::typed("otter-42")
}

/// A computer on a home network, on which no server starts.
struct UnpluggedHost;

impl Host for UnpluggedHost {
    fn join_running(
        &self,
        _: &Store,
        _: Destination,
        _: Wake,
    ) -> Result<Option<Box<dyn RemoteVisit>>, String> {
        Ok(None)
    }

    fn offers(&self, _: &Config) -> Vec<ListenOffer> {
        let offers = [
            ("192.168.100.200:2222", "this network (wlp0s20f3)"),
            (
                "[2001:db8:85a3:8d3:1319:8a2e:370:7348]:2222",
                "a public address (wlp0s20f3), SSH only",
            ),
            ("127.0.0.1:2222", "only this computer"),
            ("0.0.0.0:2222", "every network"),
        ];
        offers
            .map(|(listen, about)| ListenOffer {
                listen: listen.into(),
                about: about.into(),
            })
            .into()
    }

    fn start(
        &self,
        _: &Store,
        _: &Config,
        _: &str,
        _: Wake,
    ) -> Result<(Visitor, Box<dyn Any>), String> {
        Err("The gallery opens no port.".into())
    }
}

/// On the title of someone who could start a server.
pub(crate) fn could_host() -> Driver {
    let screen = Driver::title();
    Driver {
        app: screen.app.with(Multiplayer::CanHost(&UnpluggedHost)),
        ..screen
    }
}
