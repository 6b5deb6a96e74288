"""What the front ends share: a Session, its answers, corrections, glosses and spelling."""
