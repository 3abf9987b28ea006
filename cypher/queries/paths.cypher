:param {user: "user_99", job: "job_1", limit: 25};
// Paths between a person and a job, shortest first.
MATCH (u:User {id: $user}), (j:Job {id: $job})
WHERE j.open AND coalesce(j.closes >= date(), true)
MATCH path = (u)-[:has_skill|has_occupation]->()-[:broader|essential_skill|optional_skill*0..1]-()
  <-[:requires_skill|requires_occupation]-(j)
RETURN path ORDER BY length(path), [n IN nodes(path) | n.id] LIMIT $limit;
