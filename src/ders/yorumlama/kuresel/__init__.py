"""Birçok satıra birden bakan yöntemler: önem, kısmi bağımlılık ve alt grupların denetimi."""
