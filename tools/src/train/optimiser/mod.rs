//! Turns gradients into steps: Adam with decoupled weight decay, along each matrix's own axes.

mod adam;
mod axes;
mod centre;
#[cfg(test)]
mod tests;

use std::ops::Range;

use adam::Moments;
pub use axes::Axes;
pub use centre::Centre;

/// The axes are found anew at each of the first so many steps, and then once in as many.
const REFRESH_STEPS: i32 = 16;
/// The share of a fit over which the rates rise from zero.
const WARM_UP: f32 = 0.02;

/// How a model wants its parameters moved.
pub struct Plan {
    /// Between them they hold each parameter once.
    pub groups: Vec<Group>,
    pub centres: Vec<Centre>,
    /// Gradients much smaller than this take smaller steps. Without it, a feature that was seen
    /// once would move as fast as one that is seen everywhere.
    pub noise_floor: f32,
}

/// Parameters that move alike.
pub struct Group {
    pub numbers: Range<usize>,
    /// The size of a step at the peak of a fit.
    pub rate: f32,
    /// The share of its value that a parameter loses at a rate of one.
    pub decay: f32,
    /// The share of a fit by which the rate has fallen to zero, in a line.
    pub end: f32,
    pub axes: Option<Axes>,
}

impl Group {
    /// The share of its rate that it moves at, when that share of a fit is `done`.
    fn pace(&self, done: f32) -> f32 {
        (done / WARM_UP).min(1.0 - done / self.end).max(0.0)
    }
}

pub struct Optimiser {
    pub values: Vec<f32>,
    /// Summed over a batch by the caller, and cleared by each step.
    pub gradients: Vec<f32>,
    moments: Moments,
    steps: i32,
    plan: Plan,
}

impl Optimiser {
    pub fn new(values: Vec<f32>, plan: Plan) -> Self {
        let (gradients, moments) = (vec![0.0; values.len()], Moments::new(values.len()));
        Self { values, gradients, moments, steps: 0, plan }
    }

    pub fn steps(&self) -> usize {
        self.steps as usize
    }

    /// Takes the next step of a fit that has `length` of them, and peaks at `top_pace` times the rates.
    pub fn step(&mut self, length: usize, top_pace: f32) {
        let Self { values, gradients, moments, steps, plan } = self;
        let done = (*steps as f32 + 0.5) / length as f32;
        *steps += 1;
        plan.centres.iter_mut().for_each(|centre| centre.enter(gradients));
        for Group { numbers, axes, .. } in &mut plan.groups {
            let Some(axes) = axes else { continue };
            axes.observe(&gradients[numbers.clone()]);
            if *steps <= REFRESH_STEPS || *steps % REFRESH_STEPS == 0 {
                let Moments { means, squares } = moments;
                axes.refresh(&mut means[numbers.clone()], &mut squares[numbers.clone()]);
            }
            axes.enter(&mut gradients[numbers.clone()]);
        }
        moments.direct(gradients, *steps, plan.noise_floor);
        for group @ Group { numbers, rate, decay, axes, .. } in &plan.groups {
            let pace = top_pace * group.pace(done);
            let changes = &mut gradients[numbers.clone()];
            axes.iter().for_each(|axes| axes.leave(changes));
            for (change, value) in changes.iter_mut().zip(&values[numbers.clone()]) {
                *change = -pace * rate * (*change + decay * value);
            }
        }
        plan.centres.iter().for_each(|centre| centre.leave(gradients));
        values.iter_mut().zip(gradients).for_each(|(it, change)| *it += std::mem::take(change));
    }

    /// The values and Adam's moments, and then what the axes and the centres have learned.
    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self { values, moments: Moments { means, squares }, plan, .. } = self;
        let axes = plan.groups.iter_mut().flat_map(|group| &mut group.axes).flat_map(Axes::numbers);
        let centres = plan.centres.iter_mut().flat_map(Centre::numbers);
        [values, means, squares].into_iter().flatten().chain(axes).chain(centres)
    }

    /// The step count and then its numbers, as little-endian words.
    pub fn state(&mut self) -> Vec<u8> {
        let steps = self.steps.to_le_bytes();
        steps.into_iter().chain(self.numbers().flat_map(|number| number.to_le_bytes())).collect()
    }

    /// Takes up an [`Optimiser::state`], unless it is for other parameters. One that ends after
    /// the moments is plain Adam's, whose axes are those that a fit starts with.
    pub fn restore(&mut self, state: &[u8]) -> bool {
        let Some((&steps, words)) = state.as_chunks().0.split_first() else { return false };
        let fits = [3 * self.values.len(), self.numbers().count()].contains(&words.len());
        if fits {
            self.steps = i32::from_le_bytes(steps);
            self.numbers().zip(words).for_each(|(it, &word)| *it = f32::from_le_bytes(word));
        }
        fits
    }
}
