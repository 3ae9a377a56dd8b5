"""What the app's screens share."""

from tui.adapter.abilities import Abilities
from tui.adapter.screen import RemoteScreen
from tui.painters.painter import PaintContext
from tui.state import PlayerState


class GameScreen(RemoteScreen, inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, state: PlayerState, name: str | None = None) -> None:
        super().__init__(name)
        self.state, self.say = state, state.say

    async def show(self, look: Abilities) -> None:
        """Bring the widgets up to date with the state."""

    def show_clock(self, look: Abilities) -> None:
        """For when nothing has changed but the time."""

    def context(self, look: Abilities, width: int, height: int) -> PaintContext:
        state, session = self.state, self.state.session
        return PaintContext(
            frame=state.frame,
            stage=state.stage,
            time=state.time,
            language=session.languages.current,
            picture_file=session.pictures.file,
            width=width,
            height=height,
            look=look,
            hidden=state.hidden,
            tv=state.tv,
        )

    def action_close(self) -> None:
        self.state.guard()  # A second Enter is not an answer to the game.
        if self.is_active:
            self.dismiss()
