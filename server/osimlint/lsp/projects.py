"""Which configuration and format an open document has, as the command would decide them."""

from pathlib import Path

from osimlint.engine.document import Document
from osimlint.lsp.buffer import Buffer
from osimlint.lsp.editor import Editor
from osimlint.lsp.settings import ORIGIN, EditorSettings
from osimlint.lsp.uris import is_cell, name_of, path_of
from osimlint.project.config import Config, ConfigFinder, user_config_file
from osimlint.project.file_types import is_tool_file, looks_like_prose
from osimlint.project.sources import SIZE_LIMIT
from osimlint.prose.formats import Format, format_for_language_id, format_named


class SkippedError(Exception):
    """The document is not one to check. The message says why."""


class Projects:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.configs = ConfigFinder()
        self.unsaved: dict[Buffer, list[tuple[str, str | None]]] = {}
        """The words and pairs that were allowed by editing an open configuration file."""

    def folders(self) -> list[Path]:
        return list(filter(None, map(path_of, self._editor.folder_uris())))

    def workspace_config(self) -> Config:
        return self.configs.for_folder(self._workspace_folder(None))

    def config(self, path: Path | None, settings: EditorSettings) -> Config:
        config = self.configs.for_path(path) if path else self.workspace_config()
        for buffer, entries in self.unsaved.items():
            if buffer.path in (config.file, user_config_file()):
                # An entry that has been undone is no longer in the text.
                kept = [each for each in entries if f'"{each[0]}"' in buffer.text.content]
                words = [word for word, suggestion in kept if not suggestion]
                table = {"allow-words": words, "allow-pairs": [each for each in kept if each[1]]}
                config = config.with_settings(table, ORIGIN, Path())
        return config.with_settings(settings.overrides, ORIGIN, config.root or Path())

    def document(self, buffer: Buffer) -> Document:
        if buffer.path and not buffer.config.includes(buffer.path):
            raise SkippedError("the configuration excludes this file")
        format = format_of(buffer)
        file_type = format_named("notebook") if is_cell(buffer.uri) else format
        if not buffer.config.reads(file_type):
            raise SkippedError(f"the file type {file_type.name!r} is not in file-types")
        if len(buffer.text.content) > SIZE_LIMIT:
            raise SkippedError(f"it is larger than the limit of {SIZE_LIMIT // 10**6} MB")
        document = Document(buffer.text.content, format, buffer.config, buffer.path)
        document.lines = buffer.text.lines  # One index serves both.
        return document

    def home_of(self, buffer: Buffer) -> Path | None:
        return buffer.config.root or self._workspace_folder(buffer.path)

    def _workspace_folder(self, file: Path | None) -> Path | None:
        """The innermost one that holds the file. An untitled document belongs to the first."""
        folders = self.folders()
        if file:
            return max(filter(file.is_relative_to, folders), default=None)
        return folders[0] if folders else None


def format_of(buffer: Buffer) -> Format:
    by_language = format_for_language_id(buffer.language_id)
    if is_cell(buffer.uri) and by_language:
        return by_language
    path = buffer.path or Path(name_of(buffer.uri))
    format = buffer.config.format_for(path)
    # Editors call any type that they do not know plain text, tables and catalogues too.
    if (not format and path.suffix) or (is_tool_file(path.name) and not by_language):
        raise SkippedError("this type of file is not checked, unless read-as names it")
    format = format or by_language
    if not format and buffer.path and looks_like_prose(path):
        format = format_named("text")
    # What an editor shows of an archive such as .docx is not what the file holds.
    if not format or not format.rewritable:
        raise SkippedError("this type of file cannot be checked in an editor")
    return format
