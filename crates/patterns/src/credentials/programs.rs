//! One-letter flags, whose meaning depends on the program.

/// The starts of programs' names, and the letter of the flag that takes their password.
const PASSWORD_LETTERS: [(&str, u8); 14] = [
    ("mysql", b'p'),
    ("mariadb", b'p'),
    ("mongo", b'p'),
    ("sshpass", b'p'),
    ("cqlsh", b'p'),
    ("login", b'p'),
    ("redis-", b'a'),
    ("valkey-", b'a'),
    ("keydb-", b'a'),
    ("ldap", b'w'),
    ("sqlcmd", b'P'),
    ("mosquitto_", b'P'),
    ("ipmitool", b'P'),
    ("memcached", b'Y'),
];
/// After one of these comes code, whatever the program is called.
const CODE_FLAGS: [&str; 8] = ["-c", "-ec", "-ce", "-xc", "-lc", "-euc", "-e", "--eval"];

pub fn is_followed_by_code(word: &str) -> bool {
    CODE_FLAGS.contains(&word)
}

/// The one-letter flags that take a password in one command.
#[derive(Clone, Copy, Default)]
pub(super) struct PasswordFlags {
    /// A bit for each ASCII letter.
    letters: u128,
    /// The password is piped in, so `echo` has it.
    is_piped: bool,
}

impl PasswordFlags {
    pub fn of(words: &[&str]) -> Self {
        let mut flags = Self::default();
        for word in words.iter().flat_map(|word| word.split_ascii_whitespace()) {
            let program = word.rsplit('/').next().unwrap_or_default();
            for (start, letter) in PASSWORD_LETTERS {
                if program.starts_with(start) {
                    flags.letters |= 1 << letter;
                }
            }
            // An image's entrypoint hides the program. Beside a user, these nearly always give the password.
            if word.starts_with("-u") || word.starts_with("-U") || word.starts_with("--user") {
                flags.letters |= 1 << b'p' | 1 << b'P';
            }
            flags.is_piped |= word.ends_with("-stdin") || program == "chpasswd";
        }
        flags
    }

    fn has(self, letter: u8) -> bool {
        letter.is_ascii_alphabetic() && self.letters >> letter & 1 == 1
    }

    /// Whether `value` is a password, since it follows `flag`.
    pub fn takes_password(self, flag: &str, value: &str) -> bool {
        if value.starts_with('-') {
            return false;
        }
        match flag.as_bytes() {
            b"echo" | b"-n" => self.is_piped,
            // As curl takes it. Two numbers are a user and a group.
            b"-u" | b"--user" => value.contains(':') && !is_port(value),
            &[b'-', letter] => self.has(letter) && !is_port(value),
            _ => false,
        }
    }

    /// Whether a word is a flag with its password attached, as in `-psecret`.
    pub fn has_password_attached(self, word: &str) -> bool {
        match word.as_bytes() {
            [b'-', letter, _, ..] => self.has(*letter) && !is_port(word.get(2..).unwrap_or_default()),
            _ => false,
        }
    }
}

fn is_port(value: &str) -> bool {
    value.split(':').all(|part| part.len() <= 5 && part.bytes().all(|byte| byte.is_ascii_digit()))
}
