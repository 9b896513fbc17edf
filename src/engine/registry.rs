//! Where entities live: a fixed number of slots, with handles that know when they are stale.
//!
//! The registry does not know what an entity is. A game makes it one struct of optional components,
//! and asks for those it needs with a closure: `registry.with(|e| Some((e.at.as_mut()?, e.speed?)))`.

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

/// The unique name of an entity.
pub type Name = ArrayString<24>;

/// Refers to one entity. Once that is removed it refers to nothing, even if the slot is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle {
    slot: u16,
    generation: u32,
}

impl Handle {
    /// A number that no other living entity has.
    pub fn slot(self) -> u16 {
        self.slot
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct Slot<E> {
    generation: u32,
    entity: Option<E>,
}

/// Up to a fixed number of entities. They are always visited in the order of their slots.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Registry<E> {
    /// Grows up to `capacity`, so that a loop over few entities is short.
    slots: Vec<Slot<E>>,
    /// The stale handles of the empty slots.
    free: Vec<Handle>,
    names: Vec<(Name, Handle)>,
    capacity: u16,
    /// Counts every spawn. Each entity's generation is the count at its birth.
    spawned: u32,
}

impl<E: Copy> Registry<E> {
    /// An empty registry with memory for `capacity` entities.
    pub fn new(capacity: u16) -> Self {
        Registry {
            slots: Vec::with_capacity(capacity.into()),
            free: Vec::with_capacity(capacity.into()),
            names: Vec::with_capacity(capacity.into()),
            capacity,
            spawned: 0,
        }
    }

    /// Becomes equal to `other`, in the same memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.slots.clone_from(&other.slots);
        self.free.clone_from(&other.free);
        self.names.clone_from(&other.names);
        (self.capacity, self.spawned) = (other.capacity, other.spawned);
    }

    /// Adds an entity. A full registry refuses it and changes nothing.
    pub fn spawn(&mut self, entity: E) -> Option<Handle> {
        let generation = self.spawned;
        let filled = Slot {
            generation,
            entity: Some(entity),
        };
        let slot = match self.free.pop() {
            Some(Handle { slot, .. }) => {
                *self.slots.get_mut(usize::from(slot))? = filled;
                slot
            }
            None if self.slots.len() < self.capacity.into() => {
                self.slots.push(filled);
                self.slots.len() as u16 - 1
            }
            None => return None,
        };
        self.spawned = generation.wrapping_add(1);
        Some(Handle { slot, generation })
    }

    /// Takes an entity out, and frees its name.
    pub fn remove(&mut self, handle: Handle) -> Option<E> {
        let entity = *self.get(handle)?;
        self.slots[usize::from(handle.slot)].entity = None;
        self.free.push(handle);
        self.names.retain(|&(_, named)| named != handle);
        Some(entity)
    }

    /// Removes every entity that `keep` turns down.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut E) -> bool) {
        for slot in self.slots() {
            if let Some(handle) = self.handle_at(slot)
                && self.get_mut(handle).is_some_and(|entity| !keep(entity))
            {
                self.remove(handle);
            }
        }
    }

    /// Removes all entities. Handles to them stay stale.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.free.clear();
        self.names.clear();
    }

    /// Gives a living entity a name, unless it has one, or the name is taken or too long.
    pub fn set_name(&mut self, handle: Handle, name: &str) -> bool {
        let vacant = self.named(name).is_none() && self.name_of(handle).is_none();
        let name = Name::from(name)
            .ok()
            .filter(|_| vacant && self.get(handle).is_some());
        self.names.extend(name.map(|name| (name, handle)));
        name.is_some()
    }

    /// The entity of this name.
    #[inline]
    pub fn named(&self, name: &str) -> Option<Handle> {
        self.names
            .iter()
            .find(|(known, _)| known == name)
            .map(|&(_, handle)| handle)
    }

    /// The name of this entity.
    pub fn name_of(&self, handle: Handle) -> Option<&str> {
        self.names
            .iter()
            .find(|&&(_, named)| named == handle)
            .map(|(name, _)| name.as_str())
    }

    /// The entity, if it still lives.
    pub fn get(&self, handle: Handle) -> Option<&E> {
        let slot = self.slots.get(usize::from(handle.slot))?;
        slot.entity
            .as_ref()
            .filter(|_| slot.generation == handle.generation)
    }

    /// The entity to change, if it still lives.
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut E> {
        let slot = self.slots.get_mut(usize::from(handle.slot))?;
        slot.entity
            .as_mut()
            .filter(|_| slot.generation == handle.generation)
    }

    /// The slots in use so far. Looping over these, a system may spawn and remove as it goes.
    pub fn slots(&self) -> std::ops::Range<u16> {
        0..self.slots.len() as u16
    }

    /// The entity that lives in a slot now.
    pub fn handle_at(&self, slot: u16) -> Option<Handle> {
        let Slot { generation, entity } = self.slots.get(usize::from(slot))?;
        entity.is_some().then_some(Handle {
            slot,
            generation: *generation,
        })
    }

    /// Every entity, with its handle.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &E)> {
        self.slots
            .iter()
            .zip(0..)
            .filter_map(|(Slot { generation, entity }, slot)| {
                Some((
                    Handle {
                        slot,
                        generation: *generation,
                    },
                    entity.as_ref()?,
                ))
            })
    }

    /// Every entity.
    pub fn values(&self) -> impl Iterator<Item = &E> + Clone {
        self.slots.iter().filter_map(|slot| slot.entity.as_ref())
    }

    /// Every entity, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut E> {
        self.slots
            .iter_mut()
            .filter_map(|slot| slot.entity.as_mut())
    }

    /// The components that `select` picks, from every entity that has them all.
    pub fn with<'a, T>(
        &'a mut self,
        select: impl FnMut(&'a mut E) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        self.iter_mut().filter_map(select)
    }

    /// How many entities live.
    pub fn len(&self) -> usize {
        self.slots.len().saturating_sub(self.free.len())
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many may.
    pub fn capacity(&self) -> u16 {
        self.capacity
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stale_handle_never_reaches_the_slots_next_entity() {
        let mut registry = Registry::new(1);
        let first = registry.spawn('a').unwrap();
        assert_eq!(registry.spawn('b'), None, "it is full");
        assert_eq!(registry.remove(first), Some('a'));
        let second = registry.spawn('c').unwrap();
        assert_eq!(
            (registry.get(first), registry.get(second)),
            (None, Some(&'c'))
        );
        assert_eq!(registry.remove(first), None);
        registry.clear();
        registry.spawn('d').unwrap();
        assert_eq!((registry.get(first), registry.get(second)), (None, None));
    }

    #[test]
    fn a_name_is_unique_and_goes_with_its_entity() {
        let mut registry = Registry::new(4);
        let [a, b] = ['a', 'b'].map(|entity| registry.spawn(entity).unwrap());
        assert!(registry.set_name(a, "hero") && !registry.set_name(b, "hero"));
        assert_eq!(
            (registry.named("hero"), registry.name_of(a)),
            (Some(a), Some("hero"))
        );
        registry.retain(|entity| *entity != 'a');
        assert_eq!((registry.named("hero"), registry.len()), (None, 1));
    }

    #[test]
    fn a_query_visits_only_entities_with_all_its_components() {
        let mut registry = Registry::new(4);
        for entity in [(Some(1), Some(10)), (Some(2), None), (None, Some(30))] {
            registry.spawn(entity);
        }
        registry
            .with(|e| Some((e.0.as_mut()?, e.1?)))
            .for_each(|(at, speed)| *at += speed);
        assert_eq!(registry.with(|e| e.0).collect::<Vec<_>>(), [11, 2]);
    }
}
