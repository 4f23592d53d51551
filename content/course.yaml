title: Recursion, from a ruler to the towers
description: A short course on recursion in Go, in which every output is real and every exercise is checked in your browser.
language: en
