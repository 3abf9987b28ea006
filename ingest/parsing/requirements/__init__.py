"""What an advert asks of an applicant. There is one module for each kind of requirement."""
