// Thrust includes this, for launches from device code. Those are refused, so nothing is needed.
#pragma once
