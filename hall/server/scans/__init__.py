"""How pictures come in: from phones, stations, desk cameras and stacks."""
