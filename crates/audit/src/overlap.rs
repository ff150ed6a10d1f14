//! Finds an image, or a command, that several patterns all take.

use deputy_patterns::variable;

const DIGEST: &str = "sha256:0000000000000000000000000000000000000000000000000000000000000000";
/// It stands between the words of a command, as `/` does between the segments of an image.
const WORD_BREAK: char = '\0';
/// The work grows with the product of two lengths.
const MAX_CELLS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token {
    Letter(char),
    /// Any text inside one segment or word.
    Star,
    /// Any text.
    Stars,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Glob {
    tokens: Vec<Token>,
    separator: char,
}

impl Glob {
    fn new(text: &str, separator: char) -> Self {
        let mut tokens = Vec::new();
        for letter in text.chars() {
            match (letter, tokens.last_mut()) {
                ('*', Some(last @ (Token::Star | Token::Stars))) => *last = Token::Stars,
                ('*', _) => tokens.push(Token::Star),
                _ => tokens.push(Token::Letter(letter)),
            }
        }
        Self { tokens, separator }
    }

    /// A glob that takes only what both do, with as many of their stars as fit. `None` if nothing matches both.
    fn meet(&self, other: &Self) -> Option<Self> {
        let (own, others) = (&self.tokens, &other.tokens);
        let is_literal = |tokens: &[Token]| tokens.iter().all(|token| matches!(token, Token::Letter(_)));
        let differs = |(one, other): (&Token, &Token)| one != other;
        let letters = |(one, other): &(&Token, &Token)| matches!((one, other), (Token::Letter(_), Token::Letter(_)));
        if own.iter().zip(others).take_while(letters).any(differs) {
            return None;
        }
        if (own.len() + 1) * (others.len() + 1) > MAX_CELLS {
            // The policies judge whatever comes of this, so a guess does no harm.
            return Some(if is_literal(others) { other } else { self }.clone());
        }
        let (fits, width) = (self.fitting_positions(other), others.len() + 1);
        let (mut i, mut j, mut tokens) = (0, 0, Vec::new());
        while i < own.len() || j < others.len() {
            let shared = match (own.get(i), others.get(j)) {
                (Some(Token::Stars), Some(Token::Stars)) => Some(Token::Stars),
                (Some(Token::Star | Token::Stars), Some(Token::Star | Token::Stars)) => Some(Token::Star),
                _ => None,
            };
            let (next_i, next_j, letter) = self.moves(other, i, j).find(|(i, j, _)| fits[i * width + j])?;
            tokens.extend(shared.filter(|_| matches!(tokens.last(), None | Some(Token::Letter(_)))));
            tokens.extend(letter.map(Token::Letter));
            (i, j) = (next_i, next_j);
        }
        Some(Self { tokens, separator: self.separator })
    }

    /// For each pair of positions, row by row: whether a text that both match leads through it.
    fn fitting_positions(&self, other: &Self) -> Vec<bool> {
        let width = other.tokens.len() + 1;
        let cells = (self.tokens.len() + 1) * width;
        let next = |cell: usize| self.moves(other, cell / width, cell % width).map(|(i, j, _)| i * width + j);
        // Few pairs can be reached from the start, so those are found first.
        let mut fits = vec![false; cells];
        fits[0] = true;
        for cell in 0..cells {
            if fits[cell] {
                next(cell).for_each(|reached| fits[reached] = true);
            }
        }
        for cell in (0..cells - 1).rev() {
            fits[cell] = fits[cell] && next(cell).any(|reached| fits[reached]);
        }
        fits
    }

    /// The ways on from two positions, each with the letter that it takes.
    fn moves(&self, other: &Self, i: usize, j: usize) -> impl Iterator<Item = (usize, usize, Option<char>)> {
        let (own, others) = (self.tokens.get(i).copied(), other.tokens.get(j).copied());
        let takes = |star, letter| star == Token::Stars || (star == Token::Star && letter != self.separator);
        let with_letter = match (own, others) {
            (Some(Token::Letter(one)), Some(Token::Letter(other))) => {
                (one == other).then_some((i + 1, j + 1, Some(one)))
            }
            (Some(Token::Letter(letter)), Some(star)) => takes(star, letter).then_some((i + 1, j, Some(letter))),
            (Some(star), Some(Token::Letter(letter))) => takes(star, letter).then_some((i, j + 1, Some(letter))),
            _ => None,
        };
        let is_star = |token| matches!(token, Some(Token::Star | Token::Stars));
        let past_own = is_star(own).then_some((i + 1, j, None));
        let past_other = is_star(others).then_some((i, j + 1, None));
        // The narrower star ends first, so that the wider one can meet the next star too.
        let past = if own == Some(Token::Stars) { [past_other, past_own] } else { [past_own, past_other] };
        past.into_iter().chain([with_letter]).flatten()
    }

    fn sample(&self, star: &str, stars: &str) -> String {
        let mut text = String::new();
        for token in &self.tokens {
            match token {
                Token::Letter(letter) => text.push(*letter),
                Token::Star => text.push_str(star),
                Token::Stars => text.push_str(stars),
            }
        }
        text
    }
}

/// The images that a pattern takes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Images {
    name: Glob,
    /// `None` if it takes no image by its tag.
    tag: Option<Glob>,
    /// `None` if it takes no image by a digest.
    digest: Option<String>,
}

impl Images {
    pub fn of(pattern: &str, namespace: &str) -> Self {
        let pattern = pattern.replace(variable::NAMESPACE, namespace);
        let (name, tag, digest) = deputy_patterns::normalised_parts(&pattern);
        let (tag, digest) = match (tag, digest) {
            (None, None) => (Some("*"), Some(DIGEST)),
            (tag, Some(digest)) if digest.contains('*') => (tag, Some(DIGEST)),
            (_, Some(digest)) => (None, Some(digest)),
            (tag, None) => (tag, None),
        };
        Self { name: Glob::new(&name, '/'), tag: tag.map(|tag| Glob::new(tag, '/')), digest: digest.map(Into::into) }
    }

    pub fn meet(&self, other: &Self) -> Option<Self> {
        let name = self.name.meet(&other.name)?;
        let tag = self.tag.as_ref().zip(other.tag.as_ref()).and_then(|(own, other)| own.meet(other));
        let digest = match (self.digest.as_deref(), other.digest.as_deref()) {
            (Some(DIGEST), digest) | (digest, Some(DIGEST)) => digest,
            (own, other) => own.filter(|_| own == other),
        };
        (tag.is_some() || digest.is_some()).then(|| Self { name, tag, digest: digest.map(Into::into) })
    }

    /// One by its tag, which is never `latest` unless it must be. One by its digest too, if that can matter.
    pub fn samples(&self, needs_digest: bool) -> impl Iterator<Item = String> + use<> {
        let starts_open = self.name.tokens.first() == Some(&Token::Stars);
        let name = [if starts_open { "witness.invalid/" } else { "" }, &self.name.sample("x", "x")].concat();
        let by_tag = self.tag.as_ref().map(|tag| format!("{name}:{}", tag.sample("1", "1")));
        let digest = self.digest.as_ref().filter(|_| needs_digest || by_tag.is_none());
        by_tag.into_iter().chain(digest.map(|digest| format!("{name}@{digest}")))
    }
}

/// The lists of words that a rule's `command`, or its `args`, take.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Words(Glob);

impl Words {
    pub fn of<'w>(patterns: impl Iterator<Item = &'w str>) -> Self {
        let mut tokens = Vec::new();
        for pattern in patterns {
            if pattern == "**" {
                tokens.push(Token::Stars);
            } else {
                let word = Glob::new(pattern, WORD_BREAK).tokens.into_iter();
                tokens.extend(word.map(|token| if token == Token::Stars { Token::Star } else { token }));
                tokens.push(Token::Letter(WORD_BREAK));
            }
        }
        Self(Glob { tokens, separator: WORD_BREAK })
    }

    pub fn meet(&self, other: &Self) -> Option<Self> {
        self.0.meet(&other.0).map(Self)
    }

    pub fn patterns(&self) -> Vec<String> {
        self.sample("*", &["**"])
    }

    /// With `star` for each `*`, and `further` for a last `**`.
    pub fn sample(&self, star: &str, further: &[&str]) -> Vec<String> {
        let further: String = further.iter().map(|word| format!("{word}{WORD_BREAK}")).collect();
        self.0.sample(star, &further).split_terminator(WORD_BREAK).map(Into::into).collect()
    }
}
