#!/bin/sh
exec cu2cl explain --markdown
