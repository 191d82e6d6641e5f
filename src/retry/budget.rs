//! A retry budget.

/// Balances are whole hundredths, because ten times 0.1 is less than 1 in floating point.
const TOKEN: u64 = 100;

/// A limit on retries that all callers share.
///
/// Backoff decides when a retry comes, not whether. With five attempts each, clients of a failing
/// server send it five times the load, which can keep it failing long after the cause has gone.
/// A budget ties retries to new work: whatever happens, they add only a small share to it.
///
/// ```
/// use riprova::retry::Budget;
///
/// let mut budget = Budget::new(1, 50);
/// assert!(budget.try_retry());
/// assert!(!budget.try_retry());
/// budget.record_first_attempt();
/// budget.record_first_attempt();
/// assert!(budget.try_retry());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    balance: u64,
    balance_max: u64,
    deposit: u64,
}

/// Ten retries in hand, and one more for every ten first attempts.
impl Default for Budget {
    fn default() -> Self {
        Self::new(10, 10)
    }
}

impl Budget {
    /// Starts full, with `tokens_max` retries in hand. A hundred first attempts earn
    /// `retry_percent` more.
    pub fn new(tokens_max: u32, retry_percent: u32) -> Self {
        let balance_max = u64::from(tokens_max) * TOKEN;
        Self { balance: balance_max, balance_max, deposit: u64::from(retry_percent) }
    }

    /// Call this for every new operation: it earns a share of a retry.
    pub fn record_first_attempt(&mut self) {
        self.balance = (self.balance + self.deposit).min(self.balance_max);
    }

    /// Spends a token if there is one. If not, the caller must give up.
    #[must_use]
    pub fn try_retry(&mut self) -> bool {
        let affordable = self.balance >= TOKEN;
        if affordable {
            self.balance -= TOKEN;
        }
        affordable
    }

    /// The retries in hand, times 100.
    pub fn token_hundredths(&self) -> u64 {
        self.balance
    }
}
