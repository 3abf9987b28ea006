:param {limit: 20};
// The employers with the most open jobs, their positions, and how many people have applied to them. Jobs need an employer.
MATCH (j:Job)-[:posted_by]->(e:Employer)
WHERE j.open AND coalesce(j.closes >= date(), true)
WITH e, count(j) AS jobs, sum(coalesce(j.positions, 1)) AS positions
ORDER BY jobs DESC, e.name LIMIT $limit
RETURN e.name AS employer, jobs, positions,
  COUNT { MATCH (e)<-[:posted_by]-()<-[f:feedback]-(u) WHERE f.kind IN ['applied', 'hired'] RETURN DISTINCT u } AS applicants;
