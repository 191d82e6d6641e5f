//! The names and texts in a query, before anyone knows what they mean.

use super::Problem;

pub(crate) struct Pairs(pub Vec<(String, String)>);

impl Pairs {
    const COUNT_MAX: u64 = 500;

    pub fn parse(query: &str) -> Result<Self, Problem> {
        let pairs = form_urlencoded::parse(query.as_bytes());
        Problem::unless_within("values", pairs.count() as u64, Self::COUNT_MAX, &["values"])?;
        let mut unique: Vec<(String, String)> = Vec::new();
        for (name, text) in pairs {
            let name = name.trim().to_ascii_lowercase();
            match unique.iter().find(|(earlier, _)| *earlier == name) {
                None => unique.push((name, text.into_owned())),
                Some((_, earlier)) if *earlier == text => {}
                Some(_) => return Err(Problem::Repeated { name: Problem::quote(&name) }),
            }
        }
        Ok(Self(unique))
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(found, _)| found == name)?;
        Some(self.0.remove(index).1)
    }
}
