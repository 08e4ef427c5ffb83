"""Builds in a temporary folder: what one build leaves in build/ would get into the next wheel."""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as scratch:
    setup(options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}})
