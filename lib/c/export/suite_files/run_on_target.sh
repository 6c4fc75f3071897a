#!/bin/sh
# Runs a program of tests on a target, and fails unless it has said there that none of them failed.
# A simulator or a flashing script seldom has the program's own status.
#
# usage: run_on_target.sh COMMAND... PROGRAM

timeout "${TARGET_TIMEOUT:-120}" "$@" >output 2>&1
status=$?
# simavr prints each line of the serial port in green, with a full stop for its end.
awk '
  /\033\[32m/ { sub(/\.+$/, "") }
  { gsub(/\033\[[0-9]*m|\r/, "") }
  /^Loaded [0-9]+ / || /^$/ { next }
  { print }
  /^[0-9]+ passed, 0 failed/ || /^[0-9]+ Tests 0 Failures/ { has_passed = 1 }
  /^[0-9]+ passed, [0-9]+ failed/ || /^[0-9]+ Tests [0-9]+ Failures/ { has_ended = 1 }
  END {
    if (!has_ended) print "The program stopped or hung before its last test."
    exit !has_passed
  }' output && exit "$status"
