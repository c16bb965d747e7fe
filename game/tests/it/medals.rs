//! Medals, held to a model of a person with a mouse, who sees late and aims roughly.

use std::collections::VecDeque;

use alula::prelude::*;
use alula_ridgeline::{
    content::{Figure, Goal, Medal, Mission, Skill},
    map::Runway,
    sim::{Commands, Outcome, Progress, Sortie},
};

use crate::rules::{campaign, fly, start};

/// Seconds between the person's moves.
const BEAT: f64 = 0.1;

#[derive(Clone, Copy)]
struct Person {
    /// How many beats pass between seeing and doing.
    delay: usize,
    /// How far the aim wanders, in degrees.
    wander: f64,
    /// Whether the person has learnt to use the throttle and the flaps.
    uses_levers: bool,
}

const NEWCOMER: Person = Person { delay: 4, wander: 2.0, uses_levers: false };
const PRACTISED: Person = Person { delay: 2, wander: 0.6, uses_levers: true };

impl Person {
    fn attempt(self, mission: &Mission, seed: u64) -> Option<f64> {
        let (mut sortie, mut random) = (start(mission), fastrand::Rng::with_seed(seed));
        let (mut seen, mut error) = (VecDeque::new(), DVec3::ZERO);
        while sortie.outcome == Outcome::Flying {
            seen.push_back(self.wish(&sortie));
            let wish = if seen.len() > self.delay { seen.pop_front().unwrap() } else { Commands::default() };
            error = 0.85 * error + (dvec3(random.f64(), random.f64(), random.f64()) - 0.5) * self.wander.to_radians();
            let aim = if wish.aim == DVec3::ZERO { wish.aim } else { wish.aim.normalize() + error };
            let flaps = wish.flaps && sortie.player.levers.flaps < 1.0;
            sortie.step(&Commands { aim, flaps, ..wish }, Sortie::STEP);
            fly(&mut sortie, BEAT - Sortie::STEP, Commands { aim, flaps: false, ..wish });
        }
        if let Outcome::Complete(score) = sortie.outcome { Some(score) } else { None }
    }

    /// What the HUD asks for.
    fn wish(self, sortie: &Sortie) -> Commands {
        let (plane, levers) = (&sortie.planes[0], f64::from(self.uses_levers));
        let (position, readings) = (plane.position(), plane.aircraft.readings());
        let to_objective = sortie.objective().map_or(plane.course(), |objective| objective - position);
        let throttle_to = |setting: f64| (5.0 * (setting - sortie.player.levers.throttle)).clamp(-1.0, 1.0);
        match &sortie.progress {
            Progress::Roam | Progress::Destroy { .. } => Commands::default(),
            Progress::Gates { gates, next, .. } => {
                // Nobody chases a gate that is about to go past.
                let is_past = to_objective.length() < 0.7 * readings.airspeed;
                let aim = gates.get(next + usize::from(is_past)).map_or(plane.course(), |gate| gate.centre - position);
                Commands { aim, throttle: levers, ..Commands::default() }
            }
            Progress::Follow { .. } => {
                let closing = (plane.velocity() - sortie.planes[1].velocity()).dot(to_objective.normalize());
                let setting = 0.6 + 0.006 * (to_objective.length() - 120.0) + levers * (0.25 - 0.04 * closing);
                let setting =
                    if self.uses_levers && matches!(sortie.figure, Some(Figure::Pull(_))) { 1.0 } else { setting };
                Commands { aim: to_objective, throttle: throttle_to(setting), ..Commands::default() }
            }
            Progress::Land { runway, touchdown } => {
                let (along, down) = (runway.locate(position).0, f64::from(touchdown.is_some()));
                let height = position.y - runway.ends[0].y;
                let slope = (runway.point(runway.aiming_distance() - Runway::FLARE) - position).normalize().y;
                let slope = if height < 7.0 { -0.03 + 0.01 * levers } else { slope };
                let aim = (runway.point(along + 300.0) - position).with_y(0.0).normalize().with_y(slope);
                let excess = readings.airspeed - 1.35 * plane.aircraft.stall_speed();
                let throttle = if height < 8.0 { -1.0 } else { levers * throttle_to(0.3 - 0.1 * excess) };
                Commands { aim, throttle, brake: down, flaps: self.uses_levers && height < 90.0, ..Commands::default() }
            }
        }
    }
}

/// Fights have a test of their own.
#[test]
fn practice_earns_gold_and_a_newcomer_earns_less() {
    let verdicts = campaign().filter(|mission| !matches!(mission.goal, Goal::Destroy)).map(|mission| {
        let [newcomer, practised] = [NEWCOMER, PRACTISED].map(|person| {
            let scores = [1, 2, 3, 4, 5].map(|seed| person.attempt(mission, seed));
            println!("{}, {} beats late: {scores:.0?}", mission.id, person.delay);
            let mut medals = scores.map(|score| score.map(|score| mission.medal(score)));
            medals.sort();
            medals
        });
        let is_fair = practised[4] == Some(Medal::Gold)
            && practised[2] >= Some(Medal::Silver)
            && newcomer[2].is_some()
            && newcomer[2] < Some(Medal::Gold);
        (!is_fair).then_some(&mission.id)
    });
    assert_eq!(verdicts.flatten().collect::<Vec<_>>(), [""; 0]);
}

/// The least change sends a fight another way, so each is flown from several headings, by computer pilots.
#[test]
fn in_a_fight_an_ace_earns_gold_and_a_novice_earns_less() {
    let verdicts = campaign().filter(|mission| matches!(mission.goal, Goal::Destroy)).map(|mission| {
        let [novice, ace] = [Skill::Novice, Skill::Ace].map(|skill| {
            let scores = [-1.0, -0.6, -0.3, 0.0, 0.3, 0.6, 1.0].map(|turn| {
                let mut mission = mission.clone();
                mission.start.turn += turn;
                let mut sortie = start(&mission);
                sortie.hand_to_computer(skill);
                if let Outcome::Complete(score) = sortie.rehearse() { Some(*score) } else { None }
            });
            println!("{}, {skill:?}: {scores:.0?}", mission.id);
            let mut medals = scores.map(|score| score.map(|score| mission.medal(score)));
            medals.sort();
            medals
        });
        let is_fair = ace[6] == Some(Medal::Gold) && ace[3] >= Some(Medal::Silver) && novice[3] < Some(Medal::Gold);
        (!is_fair).then_some(&mission.id)
    });
    assert_eq!(verdicts.flatten().collect::<Vec<_>>(), [""; 0]);
}
