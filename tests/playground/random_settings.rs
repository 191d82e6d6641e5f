//! Seeded random settings for any lab, made from its own declarations.
#![cfg(not(target_arch = "wasm32"))]

use riprova::contract::Lab;
use riprova::link::Side;
use riprova::params::{Kind, Param, Unit};
use riprova::sim::Luck;

/// Keeps crowds small, so that hundreds of cases take seconds.
const COUNT_MAX: f64 = 40.0;

/// `cases` sides that the lab accepts: a preset's side with about a third of its values redrawn.
pub fn sides(lab: &Lab, cases: usize) -> Vec<Side> {
    let runs = |side: &Side| lab.run(&side.settings, side.seed).is_ok();
    (0..).map(|seed| side(lab, seed)).filter(runs).take(cases).collect()
}

/// Each number at its default or at one of its ends, and any choice.
pub fn corner(lab: &Lab, seed: u32) -> Side {
    let mut settings = lab.defaults();
    for param in lab.params() {
        let texts = match param.kind {
            Kind::Number { min, max, .. } => {
                vec![min.to_string(), max.to_string(), param.default.into()]
            }
            Kind::Choice { choices } => choices.iter().map(ToString::to_string).collect(),
            Kind::Text { .. } | Kind::Faults { .. } => continue,
        };
        let pick = Luck::new(seed).of(param.name).bits(0, 0) as usize % texts.len();
        settings.set(param.name, &texts[pick]).unwrap();
    }
    Side { seed, settings }
}

fn side(lab: &Lab, seed: u32) -> Side {
    let luck = Luck::new(seed).of(lab.name);
    let presets: Vec<_> = lab.presets.iter().filter(|preset| preset.name != "million").collect();
    let start = presets.get(seed as usize % presets.len().max(1)).map_or(String::new(), |preset| {
        format!("preset={}&side={}", preset.name, if luck.roll(0, 0) < 0.5 { "a" } else { "b" })
    });
    let mut settings = Side::parse(lab, &start).unwrap().settings;
    for param in lab.params() {
        let luck = luck.of(param.name);
        let crowd = matches!(param.name, "payments" | "duration-ms");
        if let Some(text) =
            value(&param, luck.roll(0, 0)).filter(|_| crowd || luck.roll(1, 0) < 0.35)
        {
            settings.set(param.name, &text).unwrap();
        }
    }
    Side { seed, settings }
}

fn value(param: &Param, roll: f64) -> Option<String> {
    Some(match param.kind {
        Kind::Choice { choices } => choices[(roll * choices.len() as f64) as usize].to_owned(),
        // Both ends come up often, since that is where a verdict is most likely to be wrong.
        Kind::Number { unit: Unit::Probability, .. } => {
            format!("{}%", (roll * 125.0 - 15.0).clamp(0.0, 100.0).round())
        }
        Kind::Number { unit, min, slider_max, .. } => {
            let max = if unit == Unit::Count { slider_max.min(COUNT_MAX) } else { slider_max };
            (min + roll * roll * roll * (max - min)).round().to_string()
        }
        Kind::Text { .. } | Kind::Faults { .. } => return None,
    })
}
