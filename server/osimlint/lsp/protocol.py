"""The protocol's rules for messages that come too early or too late, which pygls leaves out."""

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest

_TOO_EARLY = types.ResponseError(types.ErrorCodes.ServerNotInitialized, "send initialize first")
_TOO_LATE = types.ResponseError(types.ErrorCodes.InvalidRequest, "the server has shut down")


class Protocol(LanguageServerProtocol):
    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        is_early = self._workspace is None and method != types.INITIALIZE
        if method == types.EXIT or not (is_early or self.was_shut_down):
            super().handle_message(message)
        elif isinstance(message, RPCRequest):
            self._send_response(message.id, error=_TOO_EARLY if is_early else _TOO_LATE)
