//! The network in floating point, and its way to and from the engine's integers.

mod dense;
mod heads;
mod plan;
mod points;
mod rows;
#[cfg(test)]
mod tests;

use fukumi::internal::Cpu;
use fukumi::internal::network::Weights;
use fukumi::internal::network::layout::{self, ACTIVATION_BITS, Section, WEIGHT_BITS, Widths};
use fukumi::internal::network::regions::Patches;
use rand::Rng;

use super::examples::{Example, Losses, Sample};
use super::model::Model;
use super::optimiser::Plan;
use crate::common::openings::level;
use dense::Matrices;
use plan::RareParts;
use points::Points;

const ONE: f32 = (1 << ACTIVATION_BITS) as f32;
/// How far from zero the first parts and the first weights of layers lie.
const PART_SPREAD: f32 = 0.06;
const LAYER_SPREAD: f32 = 0.15;
/// A region's sums are larger than the other layers' inputs.
const REGION_SPREAD: f32 = 0.04;

pub struct Network {
    widths: Widths,
    points: Points,
    /// Whether the rows' terms are rounded as the engine will round them. A common pattern's
    /// rounding error is repeated all over the board, so training has to see it.
    rounds: bool,
    /// How much the fall counts. Its target moves with the value, which its gradient ignores.
    fall_share: f32,
    rare_parts: RareParts,
}

/// The integer that stands for one in `section`.
fn unit(section: Section) -> f32 {
    if section.is_layer() { (1 << WEIGHT_BITS) as f32 } else { ONE }
}

impl Network {
    pub fn new(widths: Widths) -> Self {
        let (points, fall_share) = (Points::new(widths), heads::FALL_SHARE);
        Self { widths, points, rounds: true, fall_share, rare_parts: RareParts::USUAL }
    }

    /// For going on from a trained network that has the `earlier` widths and design.
    pub fn after(earlier: Widths, widths: Widths) -> Self {
        let gains_overlap = earlier.design != widths.design;
        let rare_parts = if gains_overlap { RareParts::SPARED } else { RareParts::USUAL };
        Self { rare_parts, ..Self::new(widths) }
    }

    /// The parameters of `trained`, which is nowhere wider than this network. New units start at
    /// random, and nothing old listens to them yet, so the scores stay as they were, unless regions
    /// are new, since with them come the squares, or are cut another way.
    pub fn import(&self, trained: &Weights) -> Vec<f32> {
        let mut parameters = self.initial();
        for section in Section::ALL {
            let (_, old_columns) = trained.widths.dimensions(section);
            let old = &trained.numbers[trained.widths.range(section)];
            let (_, columns) = self.widths.dimensions(section);
            for (at, parameter) in parameters[self.widths.range(section)].iter_mut().enumerate() {
                let (row, column) = (at / columns, at % columns);
                if column < old_columns {
                    let weight = old.get(row * old_columns + column).copied().unwrap_or(0);
                    *parameter = f32::from(weight) / unit(section);
                } else if matches!(
                    section,
                    Section::HiddenToValue
                        | Section::HiddenToFall
                        | Section::SummaryToPolicy
                        | Section::RegionToPolicy
                ) {
                    *parameter = 0.0;
                }
            }
        }
        parameters
    }

    #[inline(always)]
    fn start_batch(&mut self, parameters: &[f32]) {
        let mut terms = parameters.to_vec();
        if self.rounds {
            terms.iter_mut().for_each(|it| *it = (*it * ONE).round_ties_even() / ONE);
        }
        self.points.rows.start(terms, self.rounds && self.widths.is_packed());
    }

    #[inline(always)]
    fn learn(&mut self, example: &Example, matrices: &mut Matrices, patches: &Patches) -> Losses {
        let sums = self.points.forward(example.board, patches);
        let mut heads = heads::Pass::new(matrices, example, &sums);
        let (value, fall) = heads.forecast(self.fall_share);
        let mut losses = Losses::of(value, heads.policy(&mut self.points.blocks, patches));
        losses.fall = fall.into();
        self.points.backward(&heads.finish(), example.board.cpu);
        losses
    }
}

impl Model for Network {
    type Weights = Weights;

    fn plan(&self) -> Plan {
        plan::plan(self.widths, self.rare_parts)
    }

    fn initial(&self) -> Vec<f32> {
        let (mut rng, Widths { channels, .. }) = (level::rng(0, 0), self.widths);
        let mut parameters = vec![0.0; self.widths.count()];
        let mut scatter = |range: std::ops::Range<usize>, spread: f32| {
            parameters[range].fill_with(|| rng.random_range(-spread..spread));
        };
        let shared = layout::SHARED_PARTS;
        scatter(shared.start * channels..shared.end * channels, PART_SPREAD);
        for layer in Section::ALL.into_iter().filter(|section| section.is_layer()) {
            let is_local = matches!(layer, Section::PoolToRegion | Section::RegionToPolicy);
            scatter(self.widths.range(layer), if is_local { REGION_SPREAD } else { LAYER_SPREAD });
        }
        parameters
    }

    fn judge(&mut self, parameters: &[f32], sample: Sample, gradients: &mut [f32]) -> Losses {
        let (cpu, grid) = (Cpu::detect(), self.widths.grid());
        cpu.run(
            #[inline(always)]
            || self.start_batch(parameters),
        );
        let (mut matrices, mut kept) = (Matrices::new(self.widths, parameters, gradients), None);
        let losses = sample.sum(|example| {
            let size = example.board.size();
            kept.take_if(|(kept_size, _)| *kept_size != size);
            let (_, patches) = kept.get_or_insert_with(|| (size, Patches::new(grid, size)));
            cpu.run(
                #[inline(always)]
                || self.learn(example, &mut matrices, patches),
            )
        });
        cpu.run(
            #[inline(always)]
            || self.points.rows.share_out(gradients),
        );
        losses
    }

    fn export(&self, parameters: &[f32]) -> Weights {
        let numbers = Section::ALL.into_iter().flat_map(|section| {
            let most = if section.is_layer() { layout::MAX_WEIGHT } else { i16::MAX };
            let values = parameters[self.widths.range(section)].iter();
            values.map(move |it| ((it * unit(section)).round_ties_even() as i16).clamp(-most, most))
        });
        Weights { widths: self.widths, numbers: numbers.collect() }
    }
}
