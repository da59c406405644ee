//! Text to [`Expr`], by precedence climbing.

use super::quantity::UNITS;
use super::{Expr, Operator, Quantity, Term, is_name_character};
use crate::language::tree::Tree;
use crate::{Diagnostic, Span};

/// These bound the depth of the tree, and so of every walk over it.
const MAX_OPERATORS: usize = 200;
const MAX_NESTING: usize = 48;
/// The loosest first.
const JOINS: [&str; 2] = ["or", "and"];

pub(super) fn parse(tree: &Tree) -> Result<Expr, Diagnostic> {
    let Some(text) = tree.text() else {
        return Err(Diagnostic::error(&tree.span, format!("expected a number, found {}", tree.description())));
    };
    let mut parser = Parser { text, at: 0, span: &tree.span, start: tree.span.text().find(text), operators: 0 };
    let expression = parser.condition(0, 0)?;
    if parser.rest().is_empty() { Ok(expression) } else { Err(parser.unexpected("an operator")) }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    span: &'a Span,
    /// Where `text` starts within `span`, unless YAML has folded or unescaped it.
    start: Option<usize>,
    operators: usize,
}

impl<'a> Parser<'a> {
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.rest().starts_with(symbol);
        self.at += if found { symbol.len_utf8() } else { 0 };
        found
    }

    fn span(&self, from: usize, to: usize) -> Span {
        match self.start.map(|start| self.span.start + start) {
            Some(start) => self.span.source.span(start + from..start + to),
            None => self.span.clone(),
        }
    }

    fn finish(&self, from: usize, term: Term) -> Expr {
        Expr { span: self.span(from, self.text[..self.at].trim_end().len()), term }
    }

    fn unexpected(&mut self, expected: &str) -> Diagnostic {
        let Some(found) = self.rest().chars().next() else {
            return Diagnostic::error(self.span, format!("expected {expected} at the end of this"));
        };
        let error =
            Diagnostic::error(&self.span(self.at, self.at + 1), format!("expected {expected}, found `{found}`"));
        match found {
            ',' => error.hint("write decimals with a point and thousands with nothing, as in `1500.5`"),
            '$' => error.hint("in arithmetic, write the name without `$`"),
            letter if letter.is_alphabetic() => error.hint("a unit counts only straight after a number: `x * 1 cm`"),
            _ => error.hint("arithmetic has numbers, units, names, functions, brackets and `+ - * / ^`"),
        }
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.rest().strip_prefix(word).is_some_and(|rest| !rest.starts_with(is_name_character));
        self.at += if found { word.len() } else { 0 };
        found
    }

    /// Comparisons that are joined by [`JOINS`] from this one on. Each becomes a call of its own sign or word.
    fn condition(&mut self, join: usize, nesting: usize) -> Result<Expr, Diagnostic> {
        let Some(word) = JOINS.get(join) else { return self.comparison(nesting) };
        self.rest();
        let (from, mut all) = (self.at, vec![self.condition(join + 1, nesting)?]);
        while self.eat_word(word) {
            self.operators += 1;
            all.push(self.condition(join + 1, nesting)?);
        }
        Ok(if all.len() == 1 { all.remove(0) } else { self.finish(from, Term::Call((*word).to_owned(), all)) })
    }

    fn comparison(&mut self, nesting: usize) -> Result<Expr, Diagnostic> {
        self.rest();
        let (from, left) = (self.at, self.expression(0, nesting)?);
        let sign = match ["<=", ">=", "<", ">"].into_iter().find(|sign| self.rest().starts_with(sign)) {
            Some(sign) => {
                self.at += sign.len();
                sign
            }
            None if !self.eat_word("is") => return Ok(left),
            None if self.eat_word("not") => "is not",
            None => "is",
        };
        let right = self.expression(0, nesting + 1)?;
        Ok(self.finish(from, Term::Call(sign.to_owned(), vec![left, right])))
    }

    fn expression(&mut self, least_binding: u8, nesting: usize) -> Result<Expr, Diagnostic> {
        self.rest();
        let from = self.at;
        let mut left = self.operand(nesting)?;
        loop {
            let (operator, binding) = match self.rest().chars().next() {
                Some('+') => (Operator::Add, 1),
                Some('-') => (Operator::Subtract, 1),
                Some('*') => (Operator::Multiply, 2),
                Some('/') => (Operator::Divide, 2),
                Some('^') => (Operator::Power, 3),
                _ => return Ok(left),
            };
            if binding < least_binding {
                return Ok(left);
            }
            self.at += 1;
            self.operators += 1;
            // Only `^` groups to the right.
            let right = self.expression(binding + u8::from(operator != Operator::Power), nesting + 1)?;
            left = self.finish(from, Term::Binary(operator, Box::new(left), Box::new(right)));
        }
    }

    fn operand(&mut self, nesting: usize) -> Result<Expr, Diagnostic> {
        if nesting > MAX_NESTING || self.operators > MAX_OPERATORS {
            let limits = format!("more than {MAX_OPERATORS} operators or {MAX_NESTING} levels of brackets");
            let error = Diagnostic::error(self.span, format!("this expression has {limits}"));
            return Err(error.hint("name its parts with `let`"));
        }
        let (rest, from) = (self.rest(), self.at);
        let word = rest.split(|letter| !is_name_character(letter) && letter != '.').next().unwrap_or_default();
        if [".nan", "nan", ".inf", "inf", "infinity"].contains(&word.to_lowercase().as_str()) {
            let error =
                Diagnostic::error(&self.span(from, from + word.len()), format!("`{word}` is not a finite number"));
            return Err(error.hint("write an ordinary number"));
        }
        let term = if self.eat('-') {
            match self.expression(3, nesting + 1)? {
                // The sign belongs to the literal: `-6 dB` is half, not minus two.
                Expr { term: Term::Constant(size), .. } => Term::Constant(Quantity { value: -size.value, ..size }),
                operand => Term::Negate(Box::new(operand)),
            }
        } else if self.eat('+') {
            self.expression(3, nesting + 1)?.term
        } else if self.eat('(') {
            let inner = self.condition(0, nesting + 1)?;
            self.close()?;
            inner.term
        } else if word.trim_start_matches('.').starts_with(|digit: char| digit.is_ascii_digit()) {
            Term::Constant(self.literal()?)
        } else if word.starts_with(is_name_character) {
            self.at += word.len();
            if self.eat('(') {
                Term::Call(word.to_owned(), self.arguments(nesting)?)
            } else {
                Term::Name(word.to_owned())
            }
        } else {
            return Err(self.unexpected("a number or a name"));
        };
        Ok(self.finish(from, term))
    }

    fn close(&mut self) -> Result<(), Diagnostic> {
        if self.eat(')') { Ok(()) } else { Err(self.unexpected("`)`")) }
    }

    fn arguments(&mut self, nesting: usize) -> Result<Vec<Expr>, Diagnostic> {
        let mut arguments = vec![self.condition(0, nesting + 1)?];
        while self.eat(',') {
            self.operators += 1;
            arguments.push(self.condition(0, nesting + 1)?);
        }
        self.close().map(|()| arguments)
    }

    fn literal(&mut self) -> Result<Quantity, Diagnostic> {
        let (rest, from) = (self.rest(), self.at);
        let digits =
            |text: &str| text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != '_').unwrap_or(text.len());
        let mut length = digits(rest);
        if let Some(exponent) = rest[length..].strip_prefix(['e', 'E']) {
            let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            length = if digits(unsigned) > 0 { rest.len() - unsigned.len() + digits(unsigned) } else { length };
        }
        self.at += length;
        let not_a_number =
            |_| Diagnostic::error(&self.span(from, self.at), format!("`{}` is not a number", &rest[..length]));
        let number = Quantity::number(rest[..length].replace('_', "").parse().map_err(not_a_number)?);
        let after = self.rest();
        if let Some((unit, length)) = Quantity::leading_unit(after) {
            self.at += length;
            return Ok(number.times(unit, 1));
        }
        let word = after.split(|letter| !is_name_character(letter)).next().unwrap_or_default();
        if word.starts_with(char::is_alphabetic) && !JOINS.contains(&word) && word != "is" {
            let span = self.span(self.at, self.at + word.len());
            return Err(Diagnostic::unknown(&span, "unit", word, UNITS.iter().map(|(unit, ..)| *unit)));
        }
        Ok(number)
    }
}
