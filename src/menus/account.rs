//! A guest's code, and handing their device to someone else.

use std::sync::Arc;

use super::page::{Item, Menu, Outcome, Page, Question, Shortcut};
use crate::rooms::{Account, Denied, Leaving, Visitor, WebLinks};
use crate::store::Binding;

#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    Leave(Leaving),
    NewCode,
    CopyLink(String),
}

/// The page that shows a guest their code.
pub(crate) struct AccountPage {
    account: Arc<dyn Account>,
    name: String,
    links: Option<Arc<dyn WebLinks>>,
    /// Empty until it has been read.
    pub code: String,
}

impl AccountPage {
    pub(crate) const ABOUT_CODE: &str = "On another device, type it in place of your name. It brings all your games, so keep it to yourself.";

    pub(crate) fn new(visitor: Option<&Visitor>) -> Result<Self, Denied> {
        let page = visitor.and_then(|visitor| {
            Some(Self {
                account: visitor.account.clone()?,
                name: visitor.guest.name.clone(),
                links: visitor.links.clone(),
                code: String::new(),
            })
        });
        page.ok_or_else(|| Denied("Only a server's guests have codes.".into()))
    }

    pub(crate) fn link(&self) -> Option<String> {
        Some(self.links.as_ref()?.to_person(&self.code))
    }

    pub(crate) fn ssh_line(&self) -> String {
        format!("Your SSH user name is me+{}", self.code)
    }
}

impl Page for AccountPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        self.code = self.account.code()?;
        let items = [
            Item::new(
                Choice::Leave(Leaving::ForSomeoneElse),
                "Let someone else play",
            )
            .about("This device will still know you."),
            Item::new(Choice::Leave(Leaving::SigningOut), "Sign out")
                .about("This device will forget you. Your games stay."),
            Item::new(Choice::NewCode, "Get a new code")
                .about("Do this if someone else has seen yours."),
        ];
        let mut menu = Menu::new(format!("Code · {}", self.name), items);
        if let Some(link) = self.link() {
            menu.add_keyed(
                Item::new(Choice::CopyLink(link), "My link"),
                Shortcut::Bound(Binding::Copy),
                "copy my link",
            );
        }
        Ok(menu)
    }

    fn summary(&self) -> Vec<String> {
        vec![
            format!("Your code is {}", self.code),
            Self::ABOUT_CODE.into(),
            self.ssh_line(),
        ]
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        Some(Question::YesOrNo(match choice {
            Choice::Leave(Leaving::SigningOut) => format!(
                "Sign out? To come back as {} you will need your code, {}",
                self.name, self.code
            ),
            Choice::NewCode => {
                "Get a new code? The old one stops working. Devices that know you still will."
                    .into()
            }
            Choice::Leave(Leaving::ForSomeoneElse) | Choice::CopyLink(_) => return None,
        }))
    }

    fn take(&mut self, choice: Choice, _: &str) -> Result<Outcome<Choice>, Denied> {
        match choice {
            Choice::Leave(how) => self.account.leave(how).map(|()| Outcome::Quit),
            Choice::NewCode => self.account.replace_code().map(|_| Outcome::Changed),
            Choice::CopyLink(text) => Ok(Outcome::Copy {
                text,
                warning: "Whoever opens that link is you.",
            }),
        }
    }
}
