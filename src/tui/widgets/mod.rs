//! Parts that several screens share.

mod chart;
mod fields;
mod file_check;
mod list;
mod text_field;
mod text_form;

pub(crate) use self::chart::{bar, columns};
pub(crate) use self::fields::Fields;
pub(crate) use self::file_check::FileCheck;
pub(crate) use self::list::{Cursor, scroll_marks, tab};
pub(crate) use self::text_field::TextField;
pub(crate) use self::text_form::{Dialog, TextForm};
