//! Adam (Kingma and Ba, 2014): each gradient's running mean, over its running size.

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.99;
/// Left alone, the moments of an unused parameter sink to denormals, which are slow.
pub const TINY: f32 = 1e-15;

/// The running moments of some gradients.
pub struct Moments {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
}

impl Moments {
    pub fn new(count: usize) -> Self {
        Self { means: vec![0.0; count], squares: vec![0.0; count] }
    }

    /// Takes in the `gradients` of step number `steps`, and replaces each by a direction.
    pub fn direct(&mut self, gradients: &mut [f32], steps: i32, noise_floor: f32) {
        let [mean_scale, square_scale] =
            [MEAN_MEMORY, SQUARE_MEMORY].map(|memory| 1.0 / (1.0 - memory.powi(steps)));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for (gradient, (mean, square)) in gradients.iter_mut().zip(moments) {
            *gradient += TINY;
            *mean += (1.0 - MEAN_MEMORY) * (*gradient - *mean);
            *square += (1.0 - SQUARE_MEMORY) * (*gradient * *gradient - *square);
            *gradient = *mean * mean_scale / ((*square * square_scale).sqrt() + noise_floor);
        }
    }
}
