"""What staff keep beside the ledgers: columns of their own, invitations and batches."""
