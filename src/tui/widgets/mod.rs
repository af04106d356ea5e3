//! Parts that several screens share.

mod calendar;
mod chart;
mod choices;
mod chooser;
mod corrector;
mod fields;
mod file_check;
mod line_editor;
mod list;
mod podium;
mod qr_code;
mod scrolling_text;
mod share_card;
mod standings;
mod tabs;
mod text_field;
mod text_form;
mod tiles;

pub(crate) use self::calendar::{CALENDAR, calendar};
pub(crate) use self::chart::{Column, bar, columns, graph};
pub(crate) use self::choices::Choices;
pub(crate) use self::chooser::{DeliberateCursor, Offer, chooser};
pub(crate) use self::fields::Fields;
pub(crate) use self::file_check::FileCheck;
pub(crate) use self::line_editor::LineEditor;
pub(crate) use self::list::{Cursor, scroll_marks, scroll_window};
pub(crate) use self::podium::podium;
pub(crate) use self::qr_code::qr_code;
pub(crate) use self::scrolling_text::ScrollingText;
pub(crate) use self::share_card::share_card;
pub(crate) use self::standings::{clock_tick, room_corner, standings};
pub(crate) use self::tabs::{tab, tabs};
pub(crate) use self::text_field::TextField;
pub(crate) use self::text_form::{Dialog, TextForm};
pub(crate) use self::tiles::{Tile, Tiles};
