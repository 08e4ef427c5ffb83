"""The protocol's rules for messages that are early, late or malformed, which pygls leaves out."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest

_TOO_EARLY = types.ResponseError(types.ErrorCodes.ServerNotInitialized, "send initialize first")
_TOO_LATE = types.ResponseError(types.ErrorCodes.InvalidRequest, "the server has shut down")


class Protocol(LanguageServerProtocol):
    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls only logs a request that it cannot read, and the editor would wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" not in data or "method" not in data:
                raise
            problem = f"the parameters do not fit {data['method']}"
            error = types.ResponseError(types.ErrorCodes.InvalidParams, problem)
            self._send_response(data["id"], error=error)
            return None

    def handle_message(self, message: RPCMessage | None) -> None:
        if message is None:
            return
        method = getattr(message, "method", None)
        is_early = self._workspace is None and method != types.INITIALIZE
        if method == types.EXIT or not (is_early or self.was_shut_down):
            super().handle_message(message)
        elif isinstance(message, RPCRequest):
            self._send_response(message.id, error=_TOO_EARLY if is_early else _TOO_LATE)
