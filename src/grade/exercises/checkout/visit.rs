//! A customer's attempts to check out.

use std::rc::Rc;

use super::shop::Shop;
use crate::actors::customer::{Answer, CUSTOMER, CustomerFact};
use crate::grade::flaw::Flaw;
use crate::grade::servers::{PATIENCE_US, route};
use crate::labs::checkout::SHOP;
use crate::time::{Micros, SECOND};

const TIMEOUT_US: Micros = 3 * SECOND;
const WAITS_US: [Micros; 3] = [SECOND, 3 * SECOND, PATIENCE_US];

/// How one customer behaves.
#[derive(Clone, Copy)]
pub struct Habit {
    pub arrives_us: Micros,
    pub cents: u32,
    /// It leaves after this many.
    pub attempts: usize,
    /// It buys the first customer's cart again, under a new key.
    pub buys_again: bool,
}

pub const PATIENT: Habit =
    Habit { arrives_us: 0, cents: 4_700, attempts: WAITS_US.len() + 1, buys_again: false };
pub const HASTY: Habit = Habit { attempts: 1, ..PATIENT };

pub async fn visit(shop: Rc<Shop>, number: u32, habit: Habit) {
    let index = number as usize - 1;
    let (harness, customer) = (&shop.harness, &shop.customers[index]);
    let order = customer.bill().order();
    let note = |fact: CustomerFact| harness.note(CUSTOMER, number, fact);
    harness.world.sleep(habit.arrives_us).await;
    customer.is_trying.set(true);
    for attempt in 1..=habit.attempts {
        let key = Some(customer.key.clone());
        let request = CustomerFact::Pay { order, key };
        let (serving, route) = (shop.clone(), route(CUSTOMER, SHOP, TIMEOUT_US));
        let serve = move |_| serving.clone().handle(index);
        match harness.world.call(&route, number, request.into(), serve).await {
            Some(Answer { status: ..300, .. }) => {
                customer.acceptance.set(harness.world.latest_event());
                if !customer.receipts.borrow().is_empty() {
                    note(CustomerFact::Confirmed { order });
                }
                break;
            }
            Some(Answer { status, .. }) if shop.is_spared(customer) => {
                harness.fail(Flaw::Refused { status });
            }
            Some(_) => {}
            None => note(CustomerFact::TimedOut),
        }
        match WAITS_US.get(attempt - 1) {
            None => note(CustomerFact::Stuck { order }),
            Some(_) if attempt == habit.attempts => note(CustomerFact::WalkedAway),
            Some(&wait_us) => {
                note(CustomerFact::Waits { wait_us });
                harness.world.sleep(wait_us).await;
            }
        }
    }
    customer.is_trying.set(false);
}
