:param {user: "user_99", km: 30, limit: 20};
// Open jobs within some kilometres of a person's town, with the nearest first.
MATCH (u:User {id: $user}), (j:Job)
WHERE j.open AND coalesce(j.closes >= date(), true)
UNWIND coalesce(j.points, [j.point]) AS place
WITH j, min(point.distance(u.point, place)) / 1000 AS km WHERE km <= $km
RETURN j.id AS job, j.title AS title, j.employer AS employer, j.location AS location, round(km) AS km, j.url AS url
ORDER BY km, job LIMIT $limit;
