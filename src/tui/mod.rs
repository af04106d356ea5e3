use crate::{catalogue::*, games::tip::*, store::*};
pub(crate) enum Opening {
    Title,
    Setup(Box<Options>),
    Daily(Option<GameId>),
    Nickname,
    Tip { menu: Vec<Item>, blank: Table },
    Replay(Box<RecordFile>),
}
pub(crate) fn run(_: Store, _: Opening) -> std::io::Result<()> {
    Ok(())
}
