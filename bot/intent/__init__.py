"""What a message means: from its words, its attachments and the learner's focus, to commands with arguments.

Nothing here reads or writes anything of a learner's.
"""
