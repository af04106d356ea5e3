//! A visit to one lesson, by a device that is signed in as nobody.

use std::sync::Arc;

use super::front_end::Start;
use super::{GuestError, GuestThread};
use crate::engine::PersonId;
use crate::opening::Opening;
use crate::rooms::classes::{AssignmentId, LessonVisit};
use crate::rooms::{Guest, Leaving};
use crate::serve::sign_in::SignIn;

impl GuestThread<'_> {
    /// Once the lesson is over, the device is handed on, so that a page asks who is there.
    pub(super) fn attend(
        &mut self,
        sign_in: &SignIn,
        lesson: AssignmentId,
        is_plain: bool,
    ) -> Result<Option<Leaving>, GuestError> {
        let device: String = match &sign_in.device {
            Some(key) => key.0.clone(),
            None => format!("keyless-{:x}", rand::random::<u128>()),
        };
        let visit = LessonVisit::new(sign_in.classes(), lesson, device)?;
        let nobody = Guest {
            id: PersonId::NOBODY,
            name: String::new(),
        };
        let store = self
            .state
            .data
            .guest_store(&nobody, &Arc::default(), self.wake());
        let start = Start::at(Opening::Lesson(visit.clone()));
        let played = self.play(None, store, start, is_plain);
        // Without a key it could never be known again, and so would keep its name for good.
        if sign_in.device.is_none() {
            visit.hand_on()?;
        }
        played?;
        Ok(visit.view()?.is_over.then_some(Leaving::ForSomeoneElse))
    }
}
