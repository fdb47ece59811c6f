"""The link between the browser and a kernel, in the JupyterLab that the book starts."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once.

    By default TCP holds a frame back until the browser has acknowledged the kernel's "busy"
    message, and the browser's side delays that acknowledgment by 40 ms or more.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
