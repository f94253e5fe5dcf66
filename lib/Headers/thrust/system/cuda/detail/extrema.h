// Thrust's generic extrema serve, since they are reductions.
#pragma once
