//! The numbers that SPSA tunes in the search. Depths are in hundredths of a ply.

/// One ply of depth.
pub const PLY: i32 = 100;

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// The search's parameters.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Params {
            /// Whether to prune, reduce and extend by guesswork. Without it, PVS equals negamax.
            pub is_selective: bool,
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { is_selective: true, $($name: $value,)* }
            }
        }

        #[cfg(feature = "tune")]
        impl Params {
            /// Each parameter's name and value, and a change large enough to show in games.
            pub fn tunables(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

params! {
    /// Half the width of the first window around the last iteration's score.
    aspiration_window = 28, step 12;
    /// How far below the best policy score a move of the root may be, before depth adds to it.
    root_gap_base = 268, step 60;

    /// The depth that a four and its block cost together.
    four_cost = 76, step 20;
    /// The depth that the answer to a three or a four-three costs.
    defence_cost = 42, step 15;
    /// The depth that any other move costs on the principal variation.
    pv_cost = 114, step 6;

    /// How far above beta the evaluation must be to end the node at once.
    futility_base = -15, step 20;
    /// The same, per ply of depth.
    futility_per_ply = 42, step 12;
    /// The same, added while there is a threat to answer.
    futility_defending = 110, step 40;
    /// The same, added for each usual swing by which the likely fall exceeds that.
    fall_base = 10, step 12;
    /// The same, per ply of depth.
    fall_per_ply = 31, step 10;
    /// The percentage of the lead over beta that such a node gives up, since it is only a guess.
    futility_doubt = 33, step 15;
    /// The depth of a cut-off that gives up half of its lead over beta.
    cut_off_doubt = 95, step 40;
    /// How far below alpha the evaluation must be to try only fours.
    razor_base = 66, step 30;
    /// The same, per ply of depth.
    razor_per_ply = 190, step 25;
    /// Added to both for each usual swing by which the likely fall exceeds that.
    razor_fall = 47, step 20;
    /// How much shallower an entry may be and still end a node, if it is far outside the window.
    shallow_entry_credit = 105, step 35;
    /// How far above beta that is.
    shallow_entry_lead = 60, step 20;
    /// How far below alpha.
    shallow_entry_shortfall = 120, step 40;

    /// How many moves every node searches, in hundredths.
    move_count_base = 89, step 80;
    /// The same, per ply of depth.
    move_count_per_ply = 185, step 30;
    /// How far below the best policy score a move may be and still be searched.
    policy_gap_base = 205, step 40;
    /// The same, per ply of depth.
    policy_gap_per_ply = 84, step 12;

    /// The reduction of every move but the first.
    reduction_base = -7, step 20;
    /// The reduction per doubling of the move number times doubling of the depth.
    reduction_late = 12, step 5;
    /// The reduction per logit of policy below the best move.
    reduction_policy = 56, step 10;
    /// Added where a cut-off is expected.
    reduction_cut_node = 45, step 25;
    /// Taken off on the principal variation.
    reduction_pv = 30, step 25;
    /// Added for a four that only puts off the answer to a threat.
    reduction_delaying_four = 115, step 35;
    /// The reduction of a node that the table has no move for.
    reduction_no_table_move = 76, step 25;
    /// The reduction of a PV node, per ply that its entry is shallower than one iteration explains.
    reduction_shallow_entry = 39, step 12;
    /// Given back to a much reduced move if it has raised the evaluation.
    reduction_regret = 79, step 25;
    /// How far above alpha a reduced move must come to be searched deeper than at first.
    surprise_margin = 61, step 20;
    /// How much deeper.
    surprise_extension = 65, step 20;

    /// The least depth at which the table's move is tested for being the only good one.
    singular_depth = 598, step 80;
    /// How much worse the other moves must be, per ply of depth.
    singular_margin_per_ply = 7, step 4;
    /// The extension of such a move.
    singular_extension = 103, step 25;

    /// The nodes that the VCT solver spends on our own wins, per thousand of the search.
    solver_attack_share = 32, step 25;
    /// The same for the opponent's wins after our best move.
    solver_defence_share = 18, step 25;

    /// What a full history counter adds to a policy score.
    history_weight = 180, step 30;
    /// The same for the counter that follows the opponent's last move.
    reply_weight = 141, step 30;
    /// The same for the counter that follows our own last move.
    follow_up_weight = 90, step 30;
    /// The ten-thousandths of an error that each cue takes up, per ply of depth.
    correction_rate = 85, step 20;
    /// The most nodes for one VCF.
    vcf_nodes = 37, step 10;
}
