//! A value that is built on first use, without a lock.
//!
//! Threads that find it missing each build it, and the first to finish is kept. So a process that
//! forks in the middle of a build has nothing to wait for. Copies share the value until one edits it.

use std::sync::Arc;

use once_cell::race::OnceBox;

use super::Fallible;

pub(crate) struct Lazy<T> {
    /// A value that a query has built.
    published: OnceBox<Arc<T>>,
    /// The value moves here for its first edit, because `OnceBox` gives no mutable access.
    owned: Option<Arc<T>>,
}

impl<T> Lazy<T> {
    pub fn new(value: T) -> Self {
        Self { published: OnceBox::new(), owned: Some(Arc::new(value)) }
    }

    #[inline]
    pub fn shared(&self) -> Option<&Arc<T>> {
        self.owned.as_ref().or_else(|| self.published.get())
    }

    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.shared().map(Arc::as_ref)
    }

    /// A build that fails leaves nothing behind.
    #[inline]
    pub fn get_or_build(&self, build: impl FnOnce() -> Fallible<T>) -> Fallible<&T> {
        match self.get() {
            Some(value) => Ok(value),
            None => Ok(self.published.get_or_try_init(|| Ok(Box::new(Arc::new(build()?))))?),
        }
    }

    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut T>
    where
        T: Clone,
    {
        if self.owned.is_none() {
            self.owned = Some(Arc::clone(self.published.get()?));
            self.published = OnceBox::new();
        }
        self.owned.as_mut().map(Arc::make_mut)
    }

    pub fn take(&mut self) -> Option<T>
    where
        T: Clone,
    {
        let value = std::mem::take(self).shared().cloned();
        value.map(Arc::unwrap_or_clone)
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { published: OnceBox::new(), owned: None }
    }
}

impl<T> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self { published: OnceBox::new(), owned: self.shared().cloned() }
    }
}
