"""Builds in a temporary folder: what one build leaves in build/ would get into the next wheel."""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as scratch:
    setup(
        script_name=__file__,  # Or this file would be packed as one of the modules beside it.
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
