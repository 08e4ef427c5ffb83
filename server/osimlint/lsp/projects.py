"""Which configuration and format an open document has, as the command would decide them."""

from pathlib import Path

from osimlint.lsp.buffer import Buffer, path_of
from osimlint.lsp.editor import Editor
from osimlint.lsp.settings import ORIGIN
from osimlint.project.config import Config, ConfigFinder, user_config_file
from osimlint.project.document import Document
from osimlint.project.file_types import type_of_named_file
from osimlint.prose.formats import Format, format_for_language_id
from osimlint.prose.source import SIZE_LIMIT


class SkippedError(Exception):
    """The document is not one to check. The message says why."""


class Projects:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.configs = ConfigFinder()

    def workspace_config(self) -> Config:
        return self.configs.for_folder(self._workspace_folder(None))

    def config(self, buffer: Buffer) -> Config:
        config = self.configs.for_path(buffer.path) if buffer.path else self.workspace_config()
        return config.with_settings(buffer.settings.overrides, ORIGIN, config.root or Path())

    def document(self, buffer: Buffer) -> Document:
        if buffer.path and not buffer.config.includes(buffer.path):
            raise SkippedError("the configuration excludes this file")
        format = format_of(buffer)
        if not buffer.config.reads(format):
            raise SkippedError(f"the file type {format.name!r} is not in file-types")
        if len(buffer.text.content) > SIZE_LIMIT:
            raise SkippedError(f"it is larger than the limit of {SIZE_LIMIT // 10**6} MB")
        document = Document(buffer.text.content, format, buffer.config, buffer.path)
        document.lines = buffer.text.lines  # One index serves both.
        return document

    def file_for_allowed_words(self, buffer: Buffer) -> Path:
        """Outside any project that is the user's own file, and not one dropped beside the text."""
        folder = buffer.config.root or self._workspace_folder(buffer.path)
        return buffer.config.file_to_edit(folder) if folder else user_config_file()

    def _workspace_folder(self, file: Path | None) -> Path | None:
        """The innermost one that holds the file. An untitled document belongs to the first."""
        folders = list(filter(None, map(path_of, self._editor.folder_uris())))
        if file:
            return max(filter(file.is_relative_to, folders), default=None)
        return folders[0] if folders else None


def format_of(buffer: Buffer) -> Format:
    path = buffer.path
    format = path and buffer.config.format_for(path)
    # Editors call any type that they do not know plain text, tables and catalogues too.
    if not format and path and path.suffix:
        raise SkippedError("this type of file is not checked, unless read-as names it")
    format = format or format_for_language_id(buffer.language_id)
    if not format and path:
        format = type_of_named_file(path)
    # What an editor shows of an archive such as .docx is not what the file holds.
    if not format or not format.rewritable:
        raise SkippedError("this type of file cannot be checked in an editor")
    return format
