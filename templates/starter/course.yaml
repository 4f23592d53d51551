title: My course
description: A short course in Go, in which every output is real.
