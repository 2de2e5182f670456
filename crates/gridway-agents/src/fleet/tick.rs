//! Moves the agents of a fleet by one tick.
//!
//! The *leader* is the agent that has been under way longest. It chooses first and takes no advice,
//! so it gets nearer at each tick wherever the others can make way. When it arrives, the next one
//! leads, and so none starves.

use gridway::{Cell, Grid, Result};

use super::Fleet;
use super::jam::{UNREST_OF_A_PUSH, UNREST_OF_A_STALL};
use super::state::{AgentStatus, Member, State, TICKS_UNTIL_PARKED};
use super::traffic::Traffic;
use crate::distance::{Route, Table};
use crate::graph::{Graph, NOWHERE, Price, Step, StepLists, Vertex};
use crate::pibt::{Agent, Lookahead, Moves, Outlook, Pibt, Wishes};

/// An agent that has got no nearer for so many ticks is [`AgentStatus::Stuck`].
const TICKS_UNTIL_STUCK: u32 = 100;

/// The ticks that the lookahead of a crowd can hold.
pub const RING: usize = 16;

/// On the `agents` benchmark, a depth of 8 reaches up to 3% more goals, in 1.6 times the time.
pub const OUTLOOK: Outlook = Outlook { depth: 6, kept: 0, stays: false };

impl Fleet {
    pub(super) fn tick(&mut self, grid: &Grid, held: &[usize]) -> Result<()> {
        let (state, moves, traffic) = (&mut self.state, &mut self.moves, self.traffic.as_ref());
        let graph = &Graph::new(grid, state.scale, traffic.map(|traffic| &traffic.listing));
        let positions: Vec<Vertex> = state.members.iter().map(|member| member.at).collect();
        if state.is_crowded && self.lookahead.is_none() {
            self.lookahead = Some(Lookahead::new(graph, OUTLOOK, positions.len())?);
        }
        let begin = |moves: &mut Moves| {
            moves.begin(&positions);
            held.iter().for_each(|&agent| moves.choose(agent as Agent, positions[agent]));
        };
        begin(moves);
        state.find_detours(graph, moves)?;
        state.plan_way_out_of_jam(graph, moves)?;
        if let Some(lookahead) = &mut self.lookahead {
            let wishes = FleetWishes::new(state, graph, traffic, None);
            lookahead.advance(graph, &wishes, &positions, &state.order);
        }
        let mut random = state.random.clone();
        // A round that fails uses up the scripts or the promises. With neither, anyone can stay.
        loop {
            if state.follow_scripts(graph, moves) {
                state.keep_promises(graph, moves);
                let wishes = &FleetWishes::new(state, graph, traffic, self.lookahead.as_ref());
                let walked = &Default::default();
                if (Pibt { graph, wishes, moves, random: &mut random, walked }).run(&state.order) {
                    break;
                }
            }
            state.drop_scripts();
            begin(moves);
        }
        state.random = random;

        state.make_moves(graph, moves);
        state.advance_scripts();
        state.lay_out_areas(graph);
        state.review();
        for (position, member) in self.positions.iter_mut().zip(&state.members) {
            *position = graph.cell(member.at);
        }
        Ok(())
    }
}

impl State {
    pub(super) fn leader(&self) -> Option<Agent> {
        self.order.iter().copied().find(|&agent| self.members[agent as usize].is_under_way())
    }

    /// Counts the ticks of the held agents, which have chosen already. Gives a way round those
    /// that are parked to each agent that is stalled beside one.
    fn find_detours(&mut self, graph: &Graph, moves: &Moves) -> Result<()> {
        let mut parked: Vec<Cell> = Vec::new();
        for (agent, member) in (0..).zip(&mut self.members) {
            member.held = if moves.has_chosen(agent) { member.held.saturating_add(1) } else { 0 };
            parked.extend(member.is_parked().then(|| graph.cell(member.at)));
        }
        for agent in (0..self.members.len()).filter(|_| !parked.is_empty()) {
            let member = &self.members[agent];
            let is_stalled = member.held == 0 && member.stalled >= TICKS_UNTIL_PARKED;
            let Some(table) = self.table_of(member).filter(|_| is_stalled) else { continue };
            let is_blocked = |step: &Step| {
                let blocker = moves.occupant(step.to).map(|it| &self.members[it as usize]);
                blocker.is_some_and(Member::is_parked)
                    && table.rise(graph, member.at, *step).is_some_and(|rise| rise < 0)
            };
            if graph.steps(member.at).iter().any(is_blocked) {
                let mut detour = Route::to(member.goal).avoiding(parked.clone());
                if detour.cover(graph, member.at)? {
                    let member = &mut self.members[agent];
                    (member.detour, member.setback) = (Some(Table::Route(detour)), 0);
                }
            }
        }
        Ok(())
    }

    /// Where agents may not follow, a line of them that PIBT has moved at once moves one by one.
    fn keep_promises(&mut self, graph: &Graph, moves: &mut Moves) {
        for (agent, member) in (0..).zip(&mut self.members) {
            let to = std::mem::replace(&mut member.promised, NOWHERE);
            let is_open = to != NOWHERE && graph.step(member.at, to).is_some();
            if is_open && !moves.has_chosen(agent) && moves.allows(graph, agent, to) {
                moves.choose(agent, to);
            }
        }
    }

    fn make_moves(&mut self, graph: &Graph, moves: &Moves) {
        let leader = self.leader();
        for (agent, &to) in moves.next().iter().enumerate() {
            let member = &self.members[agent];
            let ahead = moves.occupant(to).filter(|_| to != member.at && !self.follow);
            let rise = self
                .table_of(member)
                .filter(|_| to != member.at && ahead.is_none())
                .and_then(|table| Some(table.left(graph, to)? - table.left(graph, member.at)?));
            let member = &mut self.members[agent];
            match ahead {
                None => member.at = to,
                Some(other) if moves.next()[other as usize] != to => member.promised = to,
                Some(_) => {}
            }
            member.setback = (member.setback + rise.unwrap_or(0)).min(Price::MAX / 4);
            if member.setback < 0 {
                (member.setback, member.stalled, member.unrest) = (0, 0, 0);
            } else if member.held == 0 {
                member.stalled = member.stalled.saturating_add(1);
                if leader == Some(agent as Agent) {
                    member.unrest = member.unrest.saturating_add(UNREST_OF_A_STALL);
                }
            }
        }
    }

    /// Finds who has arrived, and sends them to the back of the order.
    fn review(&mut self) {
        self.ticks += 1;
        for group in &mut self.destinations {
            if let Some(area) = &mut group.area {
                area.survey(group.agents.iter().map(|&agent| self.members[agent as usize].at));
            }
        }
        for agent in 0..self.members.len() {
            let member = &self.members[agent];
            let has_arrived = self.area_of(member).map_or(member.at == member.goal, |area| {
                area.owns(member.at) && area.better_than(member.at) == Some(NOWHERE)
            });
            let is_pushed_off = member.status == AgentStatus::Arrived
                && !has_arrived
                && self.area_of(member).is_none();
            let member = &mut self.members[agent];
            member.unrest =
                member.unrest.saturating_add(u32::from(is_pushed_off) * UNREST_OF_A_PUSH);
            member.status = match member.status {
                status if !member.has_way() => status,
                _ if has_arrived => AgentStatus::Arrived,
                _ if member.stalled >= TICKS_UNTIL_STUCK => AgentStatus::Stuck,
                _ => AgentStatus::Moving,
            };
            if !member.is_under_way() {
                (member.setback, member.stalled, member.detour) = (0, 0, None);
                member.unrest = member.unrest.saturating_sub(1);
            }
        }
        // A leader that is stuck gives up its place now and then, in case another can do better.
        let is_due = |member: &Member| member.stalled % TICKS_UNTIL_STUCK == TICKS_UNTIL_STUCK - 1;
        let deposed = self.leader().filter(|&leader| is_due(&self.members[leader as usize]));
        let stays =
            |&agent: &Agent| self.members[agent as usize].is_under_way() && Some(agent) != deposed;
        let (front, back): (Vec<Agent>, Vec<Agent>) = self.order.iter().copied().partition(stays);
        self.order = [front, back].concat();
    }
}

struct FleetWishes<'a> {
    state: &'a State,
    graph: &'a Graph<'a>,
    traffic: Option<&'a Traffic>,
    lookahead: Option<&'a Lookahead<RING>>,
    leader: Option<Agent>,
}

impl<'a> FleetWishes<'a> {
    fn new(
        state: &'a State,
        graph: &'a Graph,
        traffic: Option<&'a Traffic>,
        lookahead: Option<&'a Lookahead<RING>>,
    ) -> Self {
        Self { state, graph, traffic, lookahead, leader: state.leader() }
    }
}

impl Wishes for FleetWishes<'_> {
    #[inline]
    fn are_alike(&self, one: Agent, other: Agent) -> bool {
        let [one, other] = [one, other].map(|agent| &self.state.members[agent as usize]);
        one.goal == other.goal && one.has_way()
    }

    #[inline]
    fn rests(&self, agent: Agent, at: Vertex) -> bool {
        let member = &self.state.members[agent as usize];
        !member.has_way() || self.state.area_of(member).map_or(at == member.goal, |it| it.owns(at))
    }

    #[inline(always)]
    fn rises(&self, agent: Agent) -> impl Fn(Vertex, Step) -> Option<Price> {
        let member = &self.state.members[agent as usize];
        let table = self.state.table_of(member);
        let area = table.and(self.state.area_of(member));
        let table = table.unwrap_or(&Table::Flat);
        #[inline(always)]
        move |from, step| {
            let rise = table.rise(self.graph, from, step)?;
            Some(area.and_then(|area| area.rise(from, step)).unwrap_or(rise))
        }
    }

    #[inline]
    fn hint(&self, agent: Agent, at: Vertex) -> Vertex {
        let member = &self.state.members[agent as usize];
        let Some(table) = self.state.table_of(member) else { return NOWHERE };
        match (self.state.area_of(member).and_then(|area| area.better_than(at)), self.lookahead) {
            (Some(better), _) => better,
            (None, Some(lookahead)) if self.leader != Some(agent) && member.is_under_way() => {
                lookahead.hint(agent)
            }
            _ => table.hint(self.graph, at),
        }
    }

    #[inline]
    fn prices(&self, agent: Agent) -> Option<&StepLists> {
        let heeds_traffic =
            self.leader != Some(agent) && self.state.members[agent as usize].detour.is_none();
        self.traffic.filter(|_| heeds_traffic).map(|traffic| &traffic.priced)
    }
}
