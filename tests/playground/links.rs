#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use riprova::labs::{LABS, payments};
use riprova::link::{Scenario, Side};
use riprova::params::{Field, Kind, Problem, Settings};

fn value(settings: &Settings, name: &str) -> String {
    settings.iter().find(|(found, _)| *found == name).unwrap().1.to_string()
}

fn refusal(query: &str) -> String {
    Side::parse(&payments::LAB, query).unwrap_err().to_string()
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let chance = Field::probability("chance", "0").param;
    let delay = Field::millis("delay-ms", "0", 0, 5_000_000).param;
    let cases = [
        (&chance, &["0.3", "0,3", "30%", " 30 % \r\n", ".3", "3e-1", "0,300"][..], "0.3"),
        (&chance, &["12,3%", "0.123"], "0.123"),
        (&chance, &["-0", "0%"], "0"),
        (
            &delay,
            &["1500", "1,500", "1.500", "1 500", "1\u{202f}500", "1.5 s", "1,5S", "1500ms"],
            "1500",
        ),
        (&delay, &["1,000,000", "1.000.000", "1_000_000", "1e6"], "1000000"),
    ];
    for (param, texts, expected) in cases {
        for text in texts {
            assert_eq!(param.parse(text).unwrap().to_string(), expected, "{text:?}");
        }
    }
    for text in ["", "soon", "NaN", "inf", "-1", "1.5", "1 5", "1,00,0", "30%", "0x10", "9e99"] {
        assert!(matches!(delay.parse(text), Err(Problem::BadValue { .. })), "{text:?}");
    }
    assert_eq!(
        delay.parse("1.000 s").unwrap_err().to_string(),
        "delay-ms: \"1.000 s\" could mean 1000 or 1000000"
    );
}

#[test]
fn names_and_choices_ignore_case_and_stray_spaces() {
    let side = common::side("payments", "+KEY+=+Per-Attempt%0D%0A&forward-key=FALSE");
    assert_eq!(value(&side.settings, "key"), "per-attempt");
    assert_eq!(value(&side.settings, "forward-key"), "off");
}

#[test]
fn a_side_name_beats_a_plain_name_which_beats_the_preset() {
    let keys = |query| {
        let scenario = Scenario::parse(&payments::LAB, query).unwrap();
        [value(&scenario.a, "key"), value(&scenario.b, "key")]
    };
    assert_eq!(keys(""), ["none", "stable"]);
    assert_eq!(keys("preset=new-key"), ["per-attempt", "stable"]);
    assert_eq!(keys("key=per-attempt"), ["per-attempt", "per-attempt"]);
    assert_eq!(keys("b.key=none&key=per-attempt"), ["per-attempt", "none"]);
}

#[test]
fn bad_input_is_refused_in_one_line_that_names_it() {
    assert_eq!(refusal("attempts=0"), "attempts must be a whole number from 1 to 100, not \"0\"");
    assert_eq!(
        refusal("lose-request=30"),
        "lose-request must be 0 to 1, or 0% to 100%, not \"30\""
    );
    assert_eq!(refusal("key=a%0Ab"), "key must be one of none, per-attempt, stable, not \"a b\"");
    assert_eq!(refusal("attempts=2&attempts=3"), "attempts is given twice, with different values");
    assert!(refusal("atempts=2").starts_with("unknown parameter \"atempts\""));
    assert!(refusal("preset=nope").starts_with("unknown preset \"nope\""));
    assert!(refusal("seed=4294967296").starts_with("seed must be"));
    assert!(refusal("faults=lose.reqest.1.1").starts_with("faults must be"));
    assert!(refusal("a.key=none").ends_with("side a or side b"));
    assert!(refusal("v=2").contains("format version"));
}

#[test]
fn every_preset_runs_and_its_shared_link_reads_back() {
    for lab in LABS {
        for preset in lab.presets {
            let scenario = Scenario::parse(lab, &format!("preset={}&seed=9", preset.name)).unwrap();
            let shared = Scenario::parse(lab, &scenario.to_query()).unwrap();
            assert_eq!((shared.seed, &shared.a, &shared.b), (9, &scenario.a, &scenario.b));
            assert!(lab.run(&scenario.a, 9).is_ok() && lab.run(&scenario.b, 9).is_ok());
            assert!(preset.controls.len() <= 3);
            assert!(
                preset
                    .controls
                    .iter()
                    .all(|name| lab.params().iter().any(|param| param.name == *name))
            );
        }
    }
}

#[test]
fn a_playback_ends_on_the_summary() {
    for lab in LABS {
        let report = common::report(lab.name, "");
        for series in &report.series {
            let Some(total) = report.summary.get(series.metric) else { continue };
            assert_eq!(series.values.last().copied().unwrap_or(0.0), total, "{}", series.metric);
            assert!(series.at_us.iter().all(|&at_us| at_us <= report.end_us), "{}", series.metric);
        }
    }
}

#[test]
fn each_parameter_at_each_extreme_runs_or_is_refused() {
    for lab in LABS {
        for param in lab.params() {
            let extremes = match param.kind {
                Kind::Number { min, max, .. } => vec![min.to_string(), max.to_string()],
                Kind::Choice { choices } => choices.iter().map(ToString::to_string).collect(),
                Kind::Text { .. } | Kind::Faults { .. } => vec![String::new()],
            };
            for text in extremes {
                let mut settings = lab.defaults();
                settings.set(param.name, &text).unwrap();
                match lab.run(&settings, u32::MAX) {
                    Ok(run) => {
                        assert!(
                            run.report()
                                .unwrap()
                                .summary
                                .0
                                .iter()
                                .all(|(_, value)| value.is_finite())
                        )
                    }
                    // Alone, an extreme can only be too much or pass its partner in a range.
                    Err(Problem::OverLimit { lower, .. }) => assert!(lower.contains(&param.name)),
                    Err(Problem::OutOfOrder { low, high }) => {
                        assert!([low, high].contains(&param.name))
                    }
                    Err(problem) => panic!("{}={text} in {}: {problem}", param.name, lab.name),
                }
            }
        }
    }
}
