//! The Adam optimiser (Kingma and Ba, 2014), with decoupled weight decay.

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;

/// Parameters, their gradients, and the running moments of those.
pub struct Adam {
    pub values: Vec<f32>,
    /// Summed over a batch by the caller, and cleared by each step.
    pub gradients: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

/// How one step moves the parameters.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// The share of its value that a parameter loses at a rate of one.
    pub decay: f32,
    /// Gradients much smaller than this take smaller steps. Without it, a feature that was seen
    /// once would move as fast as one that is seen everywhere.
    pub noise_floor: f32,
}

impl Adam {
    pub fn new(values: Vec<f32>) -> Self {
        let zeros = vec![0.0; values.len()];
        Self { values, gradients: zeros.clone(), means: zeros.clone(), squares: zeros, steps: 0 }
    }

    pub fn steps(&self) -> usize {
        self.steps as usize
    }

    /// The step count, then the values and their two moments, as little-endian words.
    pub fn state(&self) -> Vec<u8> {
        let numbers = [&self.values, &self.means, &self.squares].into_iter().flatten();
        self.steps
            .to_le_bytes()
            .into_iter()
            .chain(numbers.flat_map(|number| number.to_le_bytes()))
            .collect()
    }

    /// Takes up a [`Adam::state`], unless it is for another number of parameters.
    pub fn restore(&mut self, state: &[u8]) -> bool {
        let (words, _) = state.as_chunks();
        let fits = words.len() == 1 + 3 * self.values.len();
        if fits {
            self.steps = i32::from_le_bytes(words[0]);
            let numbers =
                [&mut self.values, &mut self.means, &mut self.squares].into_iter().flatten();
            numbers.zip(&words[1..]).for_each(|(number, &word)| *number = f32::from_le_bytes(word));
        }
        fits
    }

    pub fn step(&mut self, Step { rate, decay, noise_floor }: Step) {
        self.steps += 1;
        let [mean_scale, square_scale] =
            [MEAN_MEMORY, SQUARE_MEMORY].map(|memory| 1.0 / (1.0 - memory.powi(self.steps)));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in
            self.values.iter_mut().zip(&mut self.gradients).zip(moments)
        {
            // Left alone, the moments of an unused parameter sink to denormals, which are slow.
            const TINY: f32 = 1e-15;
            let gradient = std::mem::take(gradient) + TINY;
            *mean += (1.0 - MEAN_MEMORY) * (gradient - *mean);
            *square += (1.0 - SQUARE_MEMORY) * (gradient * gradient - *square);
            let direction = *mean * mean_scale / ((*square * square_scale).sqrt() + noise_floor);
            *value -= rate * (direction + decay * *value);
        }
    }
}
