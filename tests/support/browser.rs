//! Guests who visit a server's page, with a client that speaks its socket.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

/// Only a failing test waits this long.
const LONGEST_WAIT: Duration = Duration::from_secs(40);
/// The flag of a run that is one symbol.
const SINGLE: u64 = 16;

/// The whole answer to a request, with its headers.
pub fn get(page: &str, path: &str, host: &str) -> String {
    let mut stream = TcpStream::connect(page).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

pub fn new_cookie(page: &str) -> String {
    let answer = get(page, "/", page);
    answer
        .split_once("set-cookie: ")
        .unwrap()
        .1
        .split(';')
        .next()
        .unwrap()
        .into()
}

pub struct Browser {
    pub socket: WebSocket<TcpStream>,
    cells: Vec<Vec<String>>,
    /// The buttons and the rest that came with the latest frame to change them.
    pub around: Value,
    /// Every message so far.
    pub received: String,
    pub is_closed: bool,
}

impl Browser {
    /// `None` if the socket is refused.
    pub fn connect(page: &str, cookie: &str, origin: &str) -> Option<Self> {
        let mut request = format!("ws://{page}/socket").into_client_request().unwrap();
        request
            .headers_mut()
            .insert("cookie", cookie.parse().unwrap());
        request
            .headers_mut()
            .insert("origin", origin.parse().unwrap());
        let stream = TcpStream::connect(page).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(request, stream).ok()?;
        Some(Self {
            socket,
            cells: Vec::new(),
            around: Value::Null,
            received: String::new(),
            is_closed: false,
        })
    }

    /// Comes back as the first whom the device knows.
    pub fn carry_on(page: &str, cookie: &str, mut hello: Value) -> Self {
        let mut browser = Self::visit(page, cookie, hello.clone());
        let question: Value = serde_json::from_str(&browser.hear("ask-who").received).unwrap();
        hello["person"] = question["people"][0]["id"].clone();
        browser.greet(hello);
        browser
    }

    /// Opens the socket and says hello, at 80x24.
    pub fn visit(page: &str, cookie: &str, hello: Value) -> Self {
        let mut browser = Self::connect(page, cookie, &format!("http://{page}")).unwrap();
        browser.greet(hello);
        browser
    }

    pub fn greet(&mut self, mut hello: Value) -> &mut Self {
        (hello["columns"], hello["rows"]) = (80.into(), 24.into());
        self.send(hello)
    }

    pub fn send(&mut self, message: Value) -> &mut Self {
        _ = self.socket.send(message.to_string().into());
        self
    }

    /// `\r` is Enter, and any other control character is Ctrl with its letter.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            let key = match c {
                '\r' => json!("Enter"),
                '\x01'..='\x1a' => json!({"Ctrl": char::from(c as u8 + b'a' - 1)}),
                _ => json!({"Char": c}),
            };
            self.send(json!({"input": {"key": key}}));
        }
        self
    }

    /// Takes in one message, if any comes in time.
    pub fn read(&mut self, within: Duration) -> bool {
        self.socket
            .get_ref()
            .set_read_timeout(Some(within.max(Duration::from_micros(1))))
            .unwrap();
        let message = match self.socket.read() {
            Ok(message) => message,
            Err(error) => {
                self.is_closed = !matches!(error, tungstenite::Error::Io(error) if error.kind() == std::io::ErrorKind::WouldBlock);
                return false;
            }
        };
        self.received += message.to_text().unwrap();
        if let Message::Binary(bytes) = message
            && let Ok(frame @ Value::Object(_)) = serde_json::from_slice(&bytes)
        {
            self.show(&frame);
        }
        true
    }

    fn show(&mut self, frame: &Value) {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        self.cells.resize(number(&frame["size"][1]), Vec::new());
        for row in &mut self.cells {
            row.resize(number(&frame["size"][0]), String::new());
        }
        for run in frame["runs"].as_array().unwrap() {
            let cells = &mut self.cells[number(&run[1])][number(&run[0])..];
            let text = run[5].as_str().unwrap();
            if run[4].as_u64().unwrap() & SINGLE == 0 {
                cells
                    .iter_mut()
                    .zip(text.chars())
                    .for_each(|(cell, c)| *cell = c.into());
            } else {
                cells[0] = text.into();
            }
        }
        if !frame["around"].is_null() {
            self.around = frame["around"].clone();
        }
    }

    pub fn screen(&self) -> String {
        self.cells.iter().map(|row| row.concat() + "\n").collect()
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        while !holds(self) {
            let last = self
                .received
                .floor_char_boundary(self.received.len().saturating_sub(400));
            assert!(
                self.read(LONGEST_WAIT) || holds(self),
                "gave up waiting on:\n{}\n{}",
                self.screen(),
                &self.received[last..]
            );
        }
        self
    }

    /// For a text on the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|browser| browser.screen().contains(text))
    }

    /// For a text in any message.
    #[track_caller]
    pub fn hear(&mut self, text: &str) -> &mut Self {
        self.wait_until(|browser| browser.received.contains(text))
    }
}
