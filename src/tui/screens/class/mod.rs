//! What a pupil sees of their class.

mod lesson;
mod own_words;

pub(crate) use self::lesson::LessonScreen;
pub(crate) use self::own_words::OwnWords;
