"""A variant as a PettingZoo environment. One episode is one whole game."""

from collections.abc import Sequence
from operator import index
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from nj_spec.engine.faults import AmountError, IllegalMoveError
from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.engine.seats import Clock
from nj_spec.game.game import Game
from nj_spec.game.learning import observations
from nj_spec.game.pace import ESTIMATED
from nj_spec.game.turn import seats_in
from nj_spec.problems import any_of, bad_option
from nj_spec.rules.plain_numbers import takes_numpy
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Variant

_POSITION = ("hands", "dealer", "chips", "pots")


class TimedGame(Game):
    """Its rounds take as long as they do in a simulation."""

    def _clock(self, rules: Rules) -> Clock:
        return ESTIMATED.clock(rules)


class NainJaune(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "nain_jaune_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, variant: Variant, players: int, reward: str, render_mode: str | None):
        super().__init__()
        self.variant, self._size = variant, check_size(variant.rules, players)
        self.actions = observations.actions(variant.rules)
        self.render_mode = render_mode and _one_of(
            "render_mode", render_mode, self.metadata["render_modes"]
        )
        self._rewards_chips = _one_of("reward", reward, ("chips", "win")) == "chips"
        self.possible_agents = [f"player_{seat}" for seat in range(self._size)]
        shape = (observations.length(variant.rules, self._size),)
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-2 * MOST_CHIPS, 2 * MOST_CHIPS, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @takes_numpy
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may choose the position, with the arguments of `Game`."""
        if seed is None:
            seed = self._seeds.getrandbits(62)
        else:
            self._seeds.seed(index(seed))
        chosen = {key: value for key, value in (options or {}).items() if key in _POSITION}
        self.game = TimedGame(self.variant, players=self._size, seed=seed, **chosen)
        self._chips = self.game._table.log[0].before.chips()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.turn.seat]
        self._skip_agent_selection = None

    def observe(self, agent: str) -> dict[str, Any]:
        turn = self.game.view(self.possible_agents.index(agent))
        mask = observations.action_mask(turn) * np.int8(agent in self._live())
        return {"observation": observations.observation(turn), "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if agent not in self._live():
            self._was_dead_step(action)
            return
        last = len(self.actions) - 1
        if not isinstance(action, int | np.integer | np.ndarray) or not 0 <= action <= last:
            raise IllegalMoveError(f"{action!r} is not an action: they go from 0 to {last}")
        self._clear_rewards()
        try:
            self.game.play(self.actions[index(action)])
            self._follow()
        except AmountError:
            self.truncations = dict.fromkeys(self.agents, True)
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        if self._live():
            self.agent_selection = self.possible_agents[self.game.turn.seat]
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        views = [self.game.view(seat) for seat in range(self._size)]
        pots = " ".join(f"{card}:{pot}" for card, pot in views[0].pots.items())
        lines = [f"round {views[0].round}  pots {pots}  last card {views[0].last_card or '-'}"]
        for agent, view in zip(self.possible_agents, views, strict=True):
            mark = ">" if view.moves else " "
            lines.append(f"{mark} {agent} {view.chips[view.seat]:>5}  {' '.join(view.hand)}")
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _live(self) -> list[str]:
        return [a for a in self.agents if not self.terminations[a] and not self.truncations[a]]

    def _follow(self) -> None:
        ledger, leftover, winners = self.game._table.ledger, self.game.leftover, self.game.winners
        chips = tuple(own + leftover.get(seat, 0) for seat, own in enumerate(self.game.chips))
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            self.terminations[agent] = bool(winners) or seat in seats_in(ledger.eliminated)
            self.truncations[agent] = ledger.is_capped() and not self.terminations[agent]
            won = 1 / len(winners) if seat in winners else 0.0
            gain = chips[seat] - self._chips[seat]
            self.rewards[agent] = float(gain) if self._rewards_chips else won
        self._chips = chips


def _one_of(option: str, value: str, choices: Sequence[str]) -> str:
    if value not in choices:
        raise bad_option(option, value, any_of(choices))
    return value


def environment(variant: Variant, players: int, reward: str, render_mode: str | None) -> Any:
    return OrderEnforcingWrapper(NainJaune(variant, players, reward, render_mode))
